//! The lines of a square that must have the magic sum.

use std::fmt;

/// A row, a column or a diagonal. The number counts from 0, and is shown from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Line {
    /// A row, from the top.
    Row(usize),
    /// A column, from the left.
    Column(usize),
    /// From top left to bottom right.
    Diagonal,
    /// From top right to bottom left.
    Antidiagonal,
}

impl Line {
    /// The rows, then the columns, then the diagonals.
    pub(crate) fn all(n: usize) -> impl Iterator<Item = Self> {
        let diagonals = [Self::Diagonal, Self::Antidiagonal];
        itertools::chain!((0..n).map(Self::Row), (0..n).map(Self::Column), diagonals)
    }

    /// Its cells, as indexes by rows.
    pub(crate) fn cells(self, n: usize) -> impl Iterator<Item = usize> {
        let (first, step) = match self {
            Self::Row(row) => (row * n, 1),
            Self::Column(column) => (column, n),
            Self::Diagonal => (0, n + 1),
            Self::Antidiagonal => (n - 1, n - 1),
        };
        (0..n).map(move |i| first + i * step)
    }

    pub(crate) fn holds(self, (r, c): (usize, usize), n: usize) -> bool {
        match self {
            Self::Row(row) => r == row,
            Self::Column(column) => c == column,
            Self::Diagonal => r == c,
            Self::Antidiagonal => r + c == n - 1,
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(row) => write!(f, "row {}", row + 1),
            Self::Column(column) => write!(f, "column {}", column + 1),
            Self::Diagonal => write!(f, "the main diagonal"),
            Self::Antidiagonal => write!(f, "the antidiagonal"),
        }
    }
}
