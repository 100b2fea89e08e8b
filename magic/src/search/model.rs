//! A partial square as a problem: give each blank another of the missing numbers, so that some sums
//! come out right. Numbers count from 0 here.

use itertools::{Itertools, iproduct};

use crate::error::check_order;
use crate::{Error, Kind, Line, Partial, Square};

/// Some blanks, and what they must add up to.
pub(super) struct Sum {
    pub(super) blanks: Vec<usize>,
    pub(super) total: i32,
}

pub(crate) struct Model {
    givens: Square,
    /// The cell of each blank.
    cells: Vec<usize>,
    pub(super) missing: Vec<i32>,
    pub(super) sums: Vec<Sum>,
    /// Pairs of blanks, of which the first must hold the lesser number.
    pub(super) ordered: Vec<(usize, usize)>,
}

impl Model {
    /// Fails with [`Error::NoCompletion`] where the givens alone show why there is none.
    pub(crate) fn new(partial: &Partial, kind: Option<Kind>) -> Result<Self, Error> {
        let givens = partial.givens();
        let (n, size) = (givens.order(), givens.cells().len() as i64);
        check_order(n, "a search", Partial::MAX_ORDER)?;
        let refuse = |reason: String| Err(Error::NoCompletion(reason));
        let given = || givens.cells().iter().copied().filter(|&number| number != 0);
        if let Some(stray) = given().find(|number| !(1..=size).contains(number)) {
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
                total: (group.len() as i64 * (size - 1) / 2 - known) as i32,
            }
        };
        let lines = Line::all(n).map(|line| line.cells(n).collect());
        let sums =
            lines.chain(kind.into_iter().flat_map(|kind| groups(n, kind))).map(sum).collect_vec();
        let is_wrong = |sum: &Sum| sum.blanks.is_empty() && sum.total != 0;
        if let Some((line, _)) = Line::all(n).zip(&sums).find(|(_, sum)| is_wrong(sum)) {
            return refuse(format!(
                "{line} is full and does not add up to {}",
                n as i64 * (size + 1) / 2
            ));
        }
        let missing = (1..=size).filter(|number| !given().contains(number));
        let missing = missing.map(|number| number as i32 - 1).collect();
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

    pub(super) fn order(&self) -> usize {
        self.givens.order()
    }

    pub(super) fn blank_at(&self, cell: usize) -> Option<usize> {
        self.cells.binary_search(&cell).ok()
    }

    /// The sums in which each blank takes part.
    pub(super) fn sums_of_blanks(&self) -> Vec<Vec<usize>> {
        let mut sums_of = vec![Vec::new(); self.cells.len()];
        for (index, sum) in self.sums.iter().enumerate() {
            sum.blanks.iter().for_each(|&blank| sums_of[blank].push(index));
        }
        sums_of
    }

    /// The square with these numbers in its blanks.
    pub(super) fn filled(&self, numbers: impl IntoIterator<Item = i32>) -> Square {
        let mut cells = self.givens.cells().to_vec();
        self.cells
            .iter()
            .zip(numbers)
            .for_each(|(&cell, number)| cells[cell] = i64::from(number) + 1);
        Square::new(self.order(), cells)
    }
}

/// The groups of cells, besides the lines, whose sums a kind fixes.
fn groups(n: usize, kind: Kind) -> Vec<Vec<usize>> {
    let at = move |r: usize, c: usize| r % n * n + c % n;
    let opposite = |cell: usize| vec![cell, n * n - 1 - cell];
    match kind {
        // The centre of an odd square is a group by itself.
        Kind::Associative => (0..(n * n).div_ceil(2))
            .map(|cell| opposite(cell).into_iter().dedup().collect())
            .collect(),
        Kind::Pandiagonal => {
            let broken = |(c, slope)| (0..n).map(|r| at(r, c + slope * r)).collect();
            // In order 5, a cell is the sum of two terms, each constant along one set of knight's
            // lines. A plus or a cross meets every such line once, and knowing that prunes far sooner.
            let arms = if n == 5 { &[(0, 1), (0, 2), (1, 1), (2, 2)][..] } else { &[] };
            let star = |(r, c, &(i, j)): (_, _, &(usize, usize))| {
                let tips = [(0, 0), (i, j), (j, n - i), (n - i, n - j), (n - j, i)];
                tips.map(|(down, right)| at(r + down, c + right)).to_vec()
            };
            iproduct!(0..n, [1, n - 1])
                .map(broken)
                .chain(iproduct!(0..n, 0..n, arms).map(star))
                .collect()
        }
        Kind::MostPerfect => itertools::chain(
            iproduct!(0..n / 2, 0..n).map(|(r, c)| vec![at(r, c), at(r + n / 2, c + n / 2)]),
            iproduct!(0..n, 0..n)
                .map(|(r, c)| vec![at(r, c), at(r, c + 1), at(r + 1, c), at(r + 1, c + 1)]),
        )
        .collect(),
        Kind::Bordered => {
            let mut groups = Vec::new();
            for near in 0..n.saturating_sub(3) / 2 {
                let (far, inside) = (n - 1 - near, near + 1..n - 1 - near);
                groups.extend([opposite(at(near, near)), opposite(at(near, far))]);
                groups.extend(inside.clone().map(|i| vec![at(near, i), at(far, i)]));
                groups.extend(inside.clone().map(|i| vec![at(i, near), at(i, far)]));
                // These follow from the pairs, but they prune far sooner.
                let (order, corner) = (inside.len(), near + 1);
                let place = |cell: usize| at(corner + cell / order, corner + cell % order);
                groups.extend(Line::all(order).map(|line| line.cells(order).map(place).collect()));
            }
            groups
        }
    }
}
