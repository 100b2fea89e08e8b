//! Why a square is not magic, and the one slip that would explain it.

use itertools::Itertools;

use crate::{Line, Square};

type Cell = (usize, usize);

/// One change that makes a square magic. Cells are `(row, column)`, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mend {
    /// Exchange the numbers in two cells.
    Exchange((usize, usize), (usize, usize)),
    /// Put this number in a cell.
    Change((usize, usize), i64),
}

/// The lines of a square that miss its constant.
///
/// ```
/// use magic::{Line, Mend, Square};
///
/// let diagnosis = Square::from_rows([[8, 1, 6], [3, 5, 7], [4, 6, 2]])?.diagnose();
/// assert_eq!(diagnosis.faults(), [(Line::Row(2), -3), (Line::Column(1), -3)]);
/// assert_eq!(diagnosis.mend(), Some(Mend::Change((2, 1), 9)));
/// # Ok::<(), magic::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diagnosis {
    constant: i128,
    faults: Vec<(Line, i128)>,
    mend: Option<Mend>,
}

impl Diagnosis {
    /// What each line should add up to: the sum that a mend gives, or else that of a normal square,
    /// or else the one that most rows and columns have.
    pub fn constant(&self) -> i128 {
        self.constant
    }

    /// Each line that misses the constant, and by how much it is over. Empty for a magic square.
    pub fn faults(&self) -> &[(Line, i128)] {
        &self.faults
    }

    /// An exchange or a changed cell that makes the square magic, if there is one.
    pub fn mend(&self) -> Option<Mend> {
        self.mend
    }
}

impl Square {
    /// Finds the lines at fault, and what mends them.
    pub fn diagnose(&self) -> Diagnosis {
        let (n, sums) = (self.order(), self.line_sums(i128::from));
        let against = |constant| {
            let excesses = Line::all(n).zip(sums.iter().map(|sum| sum - constant));
            let faults = excesses.filter(|&(_, excess)| excess != 0).collect_vec();
            Diagnosis { constant, mend: self.mend(&faults), faults }
        };
        // An exchange keeps the mean, and a changed cell leaves most lines alone.
        let mean = sums[..n].iter().sum::<i128>() / n as i128;
        let counts = sums[..2 * n].iter().counts();
        let commonest = counts.iter().max_by_key(|&(&&sum, count)| (count, sum == mean, sum));
        let by_mean = against(mean);
        let by_vote = against(commonest.map_or(mean, |(sum, _)| **sum));
        match (by_mean.mend, by_vote.mend) {
            (None, None) if self.is_normal() => by_mean,
            (None, _) => by_vote,
            _ => by_mean,
        }
    }

    fn mend(&self, faults: &[(Line, i128)]) -> Option<Mend> {
        let n = self.order();
        let (mut rows, mut columns) = (Vec::new(), Vec::new());
        for &(line, _) in faults {
            match line {
                Line::Row(row) => rows.push(row),
                Line::Column(column) => columns.push(column),
                _ => {}
            }
        }
        // Other lines than the faulty ones and the diagonals are untouched by the changes tried.
        let mends = |changes: &[(Cell, i128)]| {
            let gain = |line: Line| -> i128 {
                changes.iter().filter(|(cell, _)| line.holds(*cell, n)).map(|(_, by)| by).sum()
            };
            let sound = |line| faults.iter().any(|fault| fault.0 == line) || gain(line) == 0;
            faults.iter().all(|&(line, excess)| gain(line) == -excess)
                && sound(Line::Diagonal)
                && sound(Line::Antidiagonal)
        };
        let pairs = match (&rows[..], &columns[..]) {
            (&[r], &[c]) => {
                let number = i64::try_from(i128::from(self[(r, c)]) - faults[0].1).ok()?;
                return mends(&[((r, c), -faults[0].1)]).then_some(Mend::Change((r, c), number));
            }
            (&[r, s], &[c, d]) => vec![((r, c), (s, d)), ((r, d), (s, c))],
            (&[r, s], []) => (0..n).map(|c| ((r, c), (s, c))).collect(),
            ([], &[c, d]) => (0..n).map(|r| ((r, c), (r, d))).collect(),
            _ => Vec::new(),
        };
        pairs.into_iter().find_map(|(a, b)| {
            let gain = i128::from(self[b]) - i128::from(self[a]);
            mends(&[(a, gain), (b, -gain)]).then_some(Mend::Exchange(a, b))
        })
    }
}
