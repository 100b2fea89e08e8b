//! A partial square as a problem: give each blank another of the missing numbers, so that some sums
//! come out right. Numbers count from 0 here.

use itertools::Itertools;

use super::reach::{self, WeightedSum};
use crate::error::check_order;
use crate::existence::check_searchable;
use crate::line::groups;
use crate::{Error, Kind, Line, Partial, Square};

/// Some blanks, and what they must add up to.
pub(crate) struct Sum {
    pub(crate) blanks: Vec<usize>,
    pub(crate) total: i32,
}

/// The sums in which each of so many blanks takes part.
pub(super) fn sums_of_blanks(sums: &[Sum], blanks: usize) -> Vec<Vec<usize>> {
    let mut sums_of = vec![Vec::new(); blanks];
    for (index, sum) in sums.iter().enumerate() {
        sum.blanks.iter().for_each(|&blank| sums_of[blank].push(index));
    }
    sums_of
}

pub(crate) struct Constraints {
    givens: Square,
    /// The cell of each blank.
    cells: Vec<usize>,
    pub(super) missing: Vec<i32>,
    pub(super) sums: Vec<Sum>,
    /// Pairs of blanks, of which the first must hold the lesser number.
    pub(super) ordered: Vec<(usize, usize)>,
}

impl Constraints {
    /// Fails with [`Error::NoCompletion`] where the givens alone show why there is none.
    pub(crate) fn new(partial: &Partial, kind: Option<Kind>) -> Result<Self, Error> {
        let n = partial.givens().order();
        check_order(n, "a search", Partial::MAX_ORDER)?;
        Self::with_numbers(partial, kind, &(1..=(n * n) as i64).collect_vec())
    }

    /// The same for any n² small `numbers`, which ascend from 1.
    pub(crate) fn with_numbers(
        partial: &Partial,
        kind: Option<Kind>,
        numbers: &[i64],
    ) -> Result<Self, Error> {
        let givens = partial.givens();
        let (n, size, total) = (givens.order(), numbers.len() as i64, numbers.iter().sum::<i64>());
        check_searchable(n, kind)?;
        let refuse = |reason: String| Err(Error::NoCompletion(reason));
        let given = || givens.cells().iter().copied().filter(|&number| number != 0);
        if let Some(stray) = given().find(|number| numbers.binary_search(number).is_err()) {
            return refuse(format!("{stray} is not among the numbers 1 to {size}"));
        }
        if let Some(twice) = given().duplicates().next() {
            return refuse(format!("{twice} is given twice"));
        }
        let cells = givens.cells().iter().positions(|&number| number == 0).collect_vec();
        // Each of these groups must average what the whole square does.
        let sum = |group: Vec<usize>| {
            let known = group.iter().map(|&cell| (givens.cells()[cell] - 1).max(0)).sum::<i64>();
            Sum {
                blanks: group.iter().filter_map(|cell| cells.binary_search(cell).ok()).collect(),
                total: (group.len() as i64 * (total - size) / size - known) as i32,
            }
        };
        let lines = Line::all(n).map(|line| line.cells(n).collect());
        let sums =
            lines.chain(kind.into_iter().flat_map(|kind| groups(n, kind))).map(sum).collect_vec();
        let is_wrong = |sum: &Sum| sum.blanks.is_empty() && sum.total != 0;
        if let Some((line, _)) = Line::all(n).zip(&sums).find(|(_, sum)| is_wrong(sum)) {
            return refuse(format!("{line} is full and does not add up to {}", total / n as i64));
        }
        let missing = numbers.iter().filter(|number| !given().contains(number));
        let missing = missing.map(|&number| number as i32 - 1).collect();
        Ok(Self { givens: givens.clone(), cells, missing, sums, ordered: Vec::new() })
    }

    /// The model of a square that is all blanks, whose blanks are therefore its cells.
    pub(crate) fn blank(
        n: usize,
        kind: Option<Kind>,
        ordered: Vec<(usize, usize)>,
    ) -> Result<Self, Error> {
        check_order(n, "a search", Partial::MAX_ORDER)?;
        Ok(Self { ordered, ..Self::new(&Partial::new(Square::new(n, vec![0; n * n])), kind)? })
    }

    pub(crate) fn is_out_of_reach(&self) -> bool {
        let weighted = |sum: &Sum| WeightedSum {
            terms: sum.blanks.iter().map(|&blank| (blank, 1)).collect(),
            total: sum.total.into(),
        };
        let least = self.missing.iter().map(|&number| number.into()).collect_vec();
        let greatest = least.iter().rev().copied().collect_vec();
        reach::is_out_of_reach(&self.sums.iter().map(weighted).collect_vec(), &least, &greatest)
    }

    /// How many bits a set of its numbers needs.
    pub(super) fn width(&self) -> usize {
        self.givens.cells().len().max(self.missing.last().map_or(0, |&last| last as usize + 1))
    }

    pub(super) fn blank_at(&self, cell: usize) -> Option<usize> {
        self.cells.binary_search(&cell).ok()
    }

    /// The square with these numbers in its blanks.
    pub(super) fn filled(&self, numbers: impl IntoIterator<Item = i32>) -> Square {
        let mut cells = self.givens.cells().to_vec();
        self.cells
            .iter()
            .zip(numbers)
            .for_each(|(&cell, number)| cells[cell] = i64::from(number) + 1);
        Square::new(self.givens.order(), cells)
    }
}
