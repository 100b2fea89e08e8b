//! The orders in which people list a cube's stickers.

use crate::geometry::{Face, Shape};

/// An order of the stickers. Within a face they always run row by row, as on the net.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// The faces U R F D L B, as most solvers take them.
    Urfdlb,
    /// The faces U L F R B D, as they lie on the net.
    Ulfrbd,
    /// The net row by row: U, then three rows across L F R B, then D.
    Net,
}

impl Layout {
    pub(crate) const ALL: [Layout; 3] = [Layout::Urfdlb, Layout::Ulfrbd, Layout::Net];

    /// For each facelet, the place of its sticker in the list.
    pub(crate) fn places(self, shape: Shape) -> impl Iterator<Item = usize> {
        let n = shape.size();
        (0..shape.facelets()).map(move |facelet| {
            let (face, row, column) = shape.place(facelet);
            match (self, face) {
                (Layout::Urfdlb, _) | (_, Face::U) => facelet,
                (_, Face::D) => (5 * n + row) * n + column,
                (Layout::Ulfrbd, _) => ((1 + shape.on_net(facelet).1 / n) * n + row) * n + column,
                (Layout::Net, _) => (n + 4 * row) * n + shape.on_net(facelet).1,
            }
        })
    }

    pub(super) fn description(self) -> &'static str {
        match self {
            Layout::Urfdlb => "with the faces in URFDLB order",
            Layout::Ulfrbd => "with the faces in ULFRBD order",
            Layout::Net => "as a net, row by row",
        }
    }
}
