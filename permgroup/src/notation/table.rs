//! A multiplication table, as a spreadsheet saves it, or as Markdown or plain columns.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{ParseError, Reading};
use crate::structure::Table;
use crate::{Group, Perm};

/// The cells of each row, and where the row starts.
fn cells(text: &str) -> Option<Vec<(usize, Vec<String>)>> {
    let is_rule = |line: &str| line.chars().all(|c| "-─┼+|:= \t".contains(c));
    let last = text.lines().rfind(|line| !is_rule(line))?;
    let delimiter =
        ['\t', '|', ';', ','].into_iter().find(|&c| last.contains(c) && !text.contains('│'));
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).trim(csv::Trim::All);
    let mut reader = reader.delimiter(delimiter.unwrap_or(' ') as u8).from_reader(text.as_bytes());
    let mut rows = Vec::new();
    for record in reader.records() {
        let record = record.ok()?;
        let row = record
            .iter()
            .filter(|cell| !cell.is_empty() && !["│", "|"].contains(cell))
            .map(|cell| cell.trim_start_matches('\'').to_owned())
            .collect_vec();
        // Below a table of numbers stands their key.
        let is_key = row.get(1).is_some_and(|cell| cell == "=");
        if !row.iter().all(|cell| is_rule(cell) && cell.len() > 1)
            && !row[0].starts_with('#')
            && !is_key
        {
            rows.push((record.position()?.byte() as usize, row));
        }
    }
    Some(rows)
}

/// `None` if the text has not the shape of a table.
pub(super) fn read(text: &str) -> Option<Result<Reading, ParseError>> {
    let rows = cells(text)?;
    let [(_, first), (_, second), ..] = &rows[..] else { return None };
    let (height, width) = (rows.len(), second.len());
    let is_square =
        (width..=width + 1).contains(&height) && (width - 1..=width).contains(&first.len());
    let has_generators = first.iter().any(|cell| cell.contains('(') != cell.contains(')'));
    (is_square && width > 1 && !has_generators).then(|| {
        from_rows(&rows).map_err(|(row, message)| {
            let start = text.floor_char_boundary(rows[row].0);
            ParseError::new(format!("this table is no group's: {message}"), start..start)
        })
    })
}

/// An error has the row at fault.
fn from_rows(rows: &[(usize, Vec<String>)]) -> Result<Reading, (usize, String)> {
    let (first, second) = (&rows[0].1, &rows[1].1);
    let has_margin = rows.len() == second.len()
        && (first.len() < second.len()
            || !second[1..].contains(&first[0]) && second[1..].contains(&second[0])
            || first[1..].iter().sorted().eq(second[1..].iter().sorted()));
    let (order, skipped) = (
        second.len() - usize::from(has_margin),
        usize::from(has_margin || rows.len() > second.len()),
    );
    if order > Table::MOST_ELEMENTS {
        return Err((0, format!("it has more than {} rows", Table::MOST_ELEMENTS)));
    }
    let mut heads = first
        [first.len().checked_sub(order).ok_or((0, "its first row is short".into()))?..]
        .to_vec();
    // Without headings, numbers count the rows, and other names start with the identity's row.
    if skipped == 0 && heads.iter().all(|head| head.parse::<u32>().is_ok()) {
        heads.sort_by_cached_key(|head| head.parse::<u32>().ok());
    }
    let numbers: FxHashMap<_, _> = heads.iter().zip(0..).collect();
    let mut products = vec![Vec::new(); order];
    for (at, (_, row)) in rows.iter().enumerate().skip(skipped) {
        let number = |cell| {
            numbers.get(cell).copied().ok_or_else(|| (at, format!("'{cell:.40}' heads no column")))
        };
        let mut row: Vec<usize> = row.iter().map(number).try_collect()?;
        let own = if has_margin { row.remove(0) } else { at - skipped };
        if row.len() != order || !row.iter().all_unique() || !products[own].is_empty() {
            return Err((
                at,
                "each element must have one row, which holds each element once".into(),
            ));
        }
        products[own] = row;
    }

    let times = |a: usize, b: usize| products[a][b];
    let identity = (0..order).find(|&e| (0..order).all(|a| times(e, a) == a && times(a, e) == a));
    let identity = identity.ok_or((0, "no element is an identity".into()))?;
    let (mut generators, mut reached) = (Vec::new(), vec![identity]);
    let period = |a: usize| {
        std::iter::successors(Some(a), |&b| Some(times(b, a)))
            .take(order)
            .position(|b| b == identity)
    };
    for candidate in (0..order).sorted_by_cached_key(|&a| std::cmp::Reverse(period(a))) {
        if reached.contains(&candidate) {
            continue;
        }
        // It is enough that generators associate with all else (Light's test).
        let mut pairs = (0..order).cartesian_product(0..order);
        if let Some((a, b)) =
            pairs.find(|&(a, b)| times(times(a, b), candidate) != times(a, times(b, candidate)))
        {
            let [a, b, c] = [a, b, candidate].map(|at| &heads[at]);
            return Err((
                0,
                format!("({a:.20}·{b:.20})·{c:.20} differs from {a:.20}·({b:.20}·{c:.20})"),
            ));
        }
        generators.push(candidate);
        let mut next = 0;
        while let Some(&a) = reached.get(next) {
            let new = generators
                .iter()
                .map(|&by| times(a, by))
                .filter(|b| !reached.contains(b))
                .collect_vec();
            reached.extend(new);
            next += 1;
        }
    }
    // The identity becomes point 0.
    let swapped = |at: usize| {
        if at == 0 {
            identity
        } else if at == identity {
            0
        } else {
            at
        }
    };
    let action =
        |&by: &usize| Perm::from_images((0..order).map(|at| swapped(times(swapped(at), by))));
    let actions: Vec<_> = generators
        .iter()
        .map(action)
        .try_collect()
        .map_err(|_| (0, "a column repeats an element".to_owned()))?;
    heads.swap(0, identity);
    let mut reading = Reading { labels: heads, ..Reading::plain(Group::on(order, actions)) };
    let own = generators.iter().map(|&at| reading.labels[swapped(at)].clone()).collect_vec();
    if own.iter().all(|label| label.chars().all(char::is_alphabetic)) {
        (reading.letters, reading.symbols) = (own.clone(), own);
    } else {
        reading.letters = (1..=own.len()).map(|number| format!("g{number}")).collect();
        reading.symbols.clone_from(&reading.letters);
    }
    Ok(reading)
}
