//! The special kinds of magic square, and the orders in which they exist.

use std::fmt;

use crate::Error;

/// A property that a magic square may have besides its rows, columns and diagonals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Any two cells opposite each other across the centre have the same sum.
    Associative,
    /// The diagonals that wrap round the edges have the magic sum too.
    Pandiagonal,
    /// Every 2×2 block has the same sum, as have any two cells half a diagonal apart.
    MostPerfect,
    /// The square stays magic as border after border is removed, down to order 3 or 4.
    Bordered,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] =
        &[Self::Associative, Self::Pandiagonal, Self::MostPerfect, Self::Bordered];

    /// The name in lower case, such as `most-perfect`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Associative => "associative",
            Self::Pandiagonal => "pandiagonal",
            Self::MostPerfect => "most-perfect",
            Self::Bordered => "bordered",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Says why, if no normal square has this order and kind.
pub(crate) fn check_exists(order: usize, kind: Option<Kind>) -> Result<(), Error> {
    let reason = match (kind, order % 4) {
        _ if order == 2 => "equal row and column sums would need the same number in two cells",
        (Some(Kind::MostPerfect), 1 | 3) => "an odd order has no cells half a diagonal apart",
        (Some(Kind::Pandiagonal), _) if order == 3 => {
            "every cell would have to hold a third of the magic sum"
        }
        (Some(Kind::Associative), 2) => {
            "in an order of the form 4m + 2, twice the sum of a quadrant would be odd"
        }
        (Some(Kind::Pandiagonal | Kind::MostPerfect), 2) => {
            "in an order of the form 4m + 2, twice the sum of the cells in even rows and even \
             columns would be odd"
        }
        _ => return Ok(()),
    };
    Err(Error::Impossible { order, kind, reason })
}
