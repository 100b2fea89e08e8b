//! The orders that each kind of square cannot have, and why.

use crate::{Error, Kind};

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
