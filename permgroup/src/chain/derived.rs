//! A chain for any group: stabilisers of a few more points at each step.
//!
//! No single turn need keep what is already home, so a step moves by short algorithms that do. They
//! come from Minkwitz's table, whose rows are joined for as long as the step's table stays small.

use itertools::Itertools;

use super::{Chain, ChainLink, End, Goal, Move, View};
use crate::cayley::{ShortWords, short_words};
use crate::search::beam::Views;
use crate::store::{MemoryBudget, Store};
use crate::{Control, Error, Group, Perm};

/// How many algorithms a step has, besides those that it cannot do without.
const SHORTEST: usize = 120;
/// The moves that listing all steps may take, at some tens of nanoseconds each.
const WORK: u64 = 30_000_000;

impl Chain {
    /// A chain of stabilisers whose tables fit `memory`, and which takes every product of `turns` to
    /// `goal`. The turns come with their costs, must all differ, and must include their inverses.
    #[doc(hidden)]
    pub fn derived(
        turns: &[(Perm, u32)],
        goal: Goal,
        memory: u64,
        (store, name): (&Store, &str),
        control: &Control,
    ) -> Result<Self, Error> {
        let budget = MemoryBudget::new(memory, store, name, control);
        Ok(Self { links: links(turns, &budget)?, end: End::at(goal), written: None })
    }
}

/// Minkwitz's table, which takes long to fill, and so is stored: for each row, its base with the number
/// of its entries and spares, and then those.
fn rows(group: &Group, budget: &MemoryBudget) -> Result<Vec<ShortWords>, Error> {
    let led = |ShortWords { base, entries, spares }| {
        [vec![base, entries.len(), spares.len()]].into_iter().chain(entries).chain(spares)
    };
    let make = || Ok(short_words(group, budget.control)?.into_iter().flat_map(led).collect());
    let purpose = format!("short words 1: {}", group.generators().iter().join(" "));
    let mut stored = budget.kept_sequences(&purpose, make)?.into_iter();
    let row = || {
        let (base, entries, spares) = stored.next()?.into_iter().collect_tuple()?;
        let [entries, spares] =
            [entries, spares].map(|count| stored.by_ref().take(count).collect());
        Some(ShortWords { base, entries, spares })
    };
    Ok(std::iter::from_fn(row).collect())
}

fn links(turns: &[(Perm, u32)], budget: &MemoryBudget) -> Result<Vec<ChainLink>, Error> {
    let group = Group::new(turns.iter().map(|(perm, _)| perm.clone()));
    let undoing = |perm: &Perm| {
        let inverse = perm.inverse();
        let found = turns.iter().position(|(other, _)| *other == inverse);
        found.ok_or_else(|| Error::NoInverse(perm.to_string()))
    };
    let inverses: Vec<usize> = group.generators().iter().map(undoing).try_collect()?;
    let both_ways = |spelling: &Vec<usize>| {
        let back = spelling.iter().rev().map(|&turn| inverses[turn]).collect_vec();
        [spelling.clone(), back].map(|spelling| Move::spelled(spelling, turns))
    };
    let rows = rows(&group, budget)?;
    let share = budget.left() / rows.len().max(1) as u64;
    let (mut links, mut start) = (Vec::new(), 0);
    while start < rows.len() {
        let mut spare = rows[start..]
            .iter()
            .flat_map(|row| row.entries.iter().chain(&row.spares))
            .collect_vec();
        spare.sort_by_cached_key(|spelling| spelling.len());
        let spare = spare.into_iter().flat_map(both_ways).unique_by(|word| word.perm.clone());
        let mut words =
            spare.take(SHORTEST).flat_map(|word| both_ways(&word.spelling)).collect_vec();
        let (mut end, mut states) = (start, 1u64);
        while let Some(row) = rows.get(end) {
            let (larger, joined) =
                (states * (row.entries.len() as u64 + 1), (end - start + 1) as u64);
            let moves = larger * (words.len() / 2 + row.entries.len()) as u64;
            if end > start
                && (moves * rows.len() as u64 > WORK * joined || 24 * moves > share * joined)
            {
                break;
            }
            words.extend(row.entries.iter().flat_map(both_ways));
            (end, states) = (end + 1, larger);
        }
        words.sort_by_cached_key(|word| word.cost);
        let words = words.into_iter().unique_by(|word| word.perm.clone()).collect();
        let view = View::colours(rows[start..end].iter().map(|row| vec![row.base]).collect());
        links
            .push(ChainLink::viewed(words, Views { tables: vec![vec![view]], ..Views::default() }));
        start = end;
    }
    Ok(links)
}
