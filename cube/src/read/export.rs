//! Files with one cube on each line, csTimer's two kinds of export among them.

use std::ops::Range;

use super::span_in;
use crate::model::Moves;
use crate::notation::{ParseError, is_blank, is_line_break, list_number_len, uncommented};

/// Picks the cubes out of a file's lines, which it must see one by one and in order.
///
/// It passes over blank lines and comments. In a CSV file with a `Scramble` column it picks that
/// column, and in csTimer's time list the moves between the time and the date.
///
/// ```
/// let mut filter = cube::LineFilter::new();
/// assert!(filter.pick("No.;Time;Comment;Scramble;Date").is_none());
/// let row = "1;12.34;;R U;2024-01-01 10:00:00";
/// assert_eq!(&row[filter.pick(row).unwrap()?], "R U");
/// # Ok::<(), cube::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct LineFilter {
    table: Option<Table>,
    /// Among the averages with which csTimer heads its time list.
    in_preamble: bool,
    in_comment: bool,
    is_export: bool,
}

impl LineFilter {
    /// A filter for the start of a file.
    pub fn new() -> LineFilter {
        LineFilter::default()
    }

    /// The bytes of the next line that give a cube, or an error if it is a record without one.
    pub fn pick(&mut self, line: &str) -> Option<Result<Range<usize>, ParseError>> {
        let scramble = match &mut self.table {
            Some(table) if table.open_field.is_some() => table.scramble(line)?,
            _ => {
                let content = self.content(line)?;
                self.scramble(line, content)?
            }
        };
        if scramble.trim_matches(is_blank).is_empty() {
            return Some(Err(ParseError::new(0..line.len(), "this record has no scramble")));
        }
        Some(Ok(span_in(line, scramble)))
    }

    /// The line without any part of a comment that spans lines, unless nothing else is on it.
    fn content<'a>(&mut self, line: &'a str) -> Option<&'a str> {
        let mut rest = if self.in_comment { line.split_once("*/")?.1 } else { line };
        self.in_comment = false;
        let opened = uncommented(rest).map(|(at, _)| at).find(|&at| rest[at..].starts_with("/*"));
        if let Some(at) = opened.filter(|_| self.table.is_none()) {
            (rest, self.in_comment) = (&rest[..at], true);
        }
        let is_empty = uncommented(rest).all(|(_, c)| is_blank(c)) || rest.starts_with("```");
        (!is_empty).then(|| rest.trim_matches(is_blank))
    }

    fn scramble<'a>(&mut self, line: &'a str, content: &'a str) -> Option<&'a str> {
        if let Some(table) = Table::from_header(line).filter(|new| new.fits(self.table.as_ref())) {
            (self.table, self.is_export) = (Some(table), true);
            return None;
        }
        if let Some(table) = &mut self.table {
            let is_empty_row = content.chars().all(|c| c == table.separator || is_blank(c));
            return if is_empty_row { None } else { table.scramble(line) };
        }
        if let Some(scramble) = after_time(content) {
            (self.in_preamble, self.is_export) = (false, true);
            return Some(scramble);
        }
        let is_title = content == "Time List:"
            || content.split(['#', '/']).next().is_some_and(|bare| bare.contains("csTimer"));
        let first_word = content.split(|c: char| !c.is_alphabetic()).next()?;
        self.in_preamble = is_title || self.in_preamble && first_word.parse::<Moves>().is_err();
        if self.in_preamble {
            return None;
        }
        // A spreadsheet may name its separator on the first line.
        (!content.starts_with("sep=")).then_some(content)
    }
}

/// The scramble of a text that is one link or an export of one solve, or `None` if it is neither.
pub(super) fn only_scramble(text: &str) -> Result<Option<Range<usize>>, ParseError> {
    let mut filter = LineFilter::new();
    let mut picks = text.split(is_line_break).filter_map(|line| {
        let start = span_in(text, line).start;
        let pick = filter.pick(line)?.map_err(|error| error.relocated(|at| start + at));
        Some(pick.map(|span| start + span.start..start + span.end))
    });
    let (first, second, others) = (picks.next(), picks.next(), picks.count());
    match (first, second) {
        (Some(Ok(link)), None) if text[link.clone()].starts_with("http") => Ok(Some(link)),
        _ if !filter.is_export => Ok(None),
        (None, _) => Err(ParseError::new(0..text.len(), "this export holds no scramble")),
        (Some(only), None) => only.map(Some),
        (_, Some(second)) => {
            let message = format!("this export holds {} scrambles, not one", others + 2);
            Err(ParseError::new(second?, message).with_help("read it as a batch, a cube to a line"))
        }
    }
}

/// The scramble in a line such as `1. DNF(12.34)[comment]  R U  @2024-01-01 10:00:00`.
fn after_time(line: &str) -> Option<&str> {
    let rest = line[list_number_len(line)..].trim_start_matches(is_blank);
    let time = rest.trim_start_matches('(');
    let fraction = time.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_number = fraction.len() < time.len()
        && matches!(fraction.as_bytes(), [b'.' | b':', b'0'..=b'9', ..]);
    if !is_number && !time.starts_with("DNF") && !time.starts_with("DNS") {
        return None;
    }
    let rest = time.trim_start_matches(|c: char| c.is_ascii_digit() || ".:+=()".contains(c));
    let rest = ["DNF", "DNS"].iter().find_map(|word| rest.strip_prefix(word)).unwrap_or(rest);
    let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit() || ".:+=()".contains(c));
    let rest = match rest.strip_prefix('[') {
        Some(comment) => comment.rsplit_once(']')?.1.trim_start_matches(')'),
        None => rest,
    };
    let scramble = rest.split('@').next()?;
    (scramble.is_empty() || scramble.starts_with(is_blank)).then_some(scramble)
}

/// A CSV file in the middle of being read. It is cut by hand, as errors need each field's place.
#[derive(Clone, Debug)]
struct Table {
    separator: char,
    column: usize,
    /// The quoted field that the last line left open.
    open_field: Option<usize>,
}

impl Table {
    fn from_header(line: &str) -> Option<Table> {
        line.as_bytes().windows(8).find(|word| word.eq_ignore_ascii_case(b"scramble"))?;
        [';', ',', '\t'].into_iter().find_map(|separator| {
            let is_title =
                |field: &str| field.trim_matches([' ', '"']).eq_ignore_ascii_case("scramble");
            Some(Table {
                separator,
                column: line.split(separator).position(is_title)?,
                open_field: None,
            })
        })
    }

    /// Whether this header starts the file or repeats its first, and so is not a row's comment.
    fn fits(&self, current: Option<&Table>) -> bool {
        current.is_none_or(|current| current.column == self.column)
    }

    /// The scramble's field, if it is on this line. It is empty if the row ends before it.
    fn scramble<'a>(&mut self, line: &'a str) -> Option<&'a str> {
        let (first, mut quoted) = (self.open_field.unwrap_or(0), self.open_field.is_some());
        let (mut fields, mut start) = (Vec::new(), 0);
        let mut began_quoted = quoted;
        for (at, c) in line.char_indices() {
            if c == '"' && (began_quoted || at == start) {
                (quoted, began_quoted) = (!quoted, true);
            } else if c == self.separator && !quoted {
                fields.push(&line[start..at]);
                (start, began_quoted) = (at + 1, false);
            }
        }
        let continued = self.open_field.take();
        self.open_field = quoted.then_some(first + fields.len());
        fields.push(&line[start..]);
        match fields.get(self.column.checked_sub(first)?) {
            // Its first line, with the quotation mark left open, has been refused already.
            Some(_) if continued == Some(self.column) => None,
            Some(field) => {
                Some(field.strip_prefix('"').and_then(|f| f.strip_suffix('"')).unwrap_or(field))
            }
            None => (!quoted).then_some(&line[..0]),
        }
    }
}
