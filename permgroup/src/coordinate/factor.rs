//! The cosets of one view or one orbit, in the form that suits their number.

use itertools::Itertools;

use super::key::Key;
use super::listing::{Listing, list};
use super::view::ViewKind;
use super::{Arrangements, KeyMoves, Matchings, View};
use crate::group::orbits::orbits;
use crate::moves::PieceOrbit;
use crate::store::MemoryBudget;
use crate::{Error, Perm};

/// A view with up to this many values is listed sooner than it is read from a file.
const FEW: usize = 5000;
/// Past this many, a move table is too large for the cache, and a move is sooner worked out.
const MANY: usize = 100_000;

/// A coordinate whose value for the identity is 0.
#[derive(Debug)]
pub(crate) enum CosetCoordinate {
    Listed(Listing),
    Counted(Arrangements),
    Matched(Matchings),
}

impl CosetCoordinate {
    /// `purpose` spells out the moves.
    pub(crate) fn new(
        view: &View,
        moves: &[Perm],
        purpose: &str,
        budget: &mut MemoryBudget,
    ) -> Result<Self, Error> {
        let key = Key::of_view(view, moves.iter().map(Perm::degree).max().unwrap_or(0));
        let table = if let Some(few) = list(&key, moves, FEW, budget.control)? {
            few
        } else if let Some(orbit) = one_set(view, moves, key.degree()) {
            let sets = Arrangements::new(&orbit, moves);
            budget.take(sets.bytes())?;
            return Ok(Self::Counted(sets));
        } else if view.kind == ViewKind::Partners
            && let Some(matchings) = Matchings::new(&view.blocks, moves, key.degree())
            && matchings.size() > MANY
        {
            return Ok(Self::Matched(matchings));
        } else {
            // While it is listed, a value takes its row twice, and its placement.
            let each = Listing::bytes(1, 2 * moves.len()) + 16 + 2 * key.points().len() as u64;
            let most = (budget.left() / each).min(u64::from(u32::MAX) / each) as usize;
            let listed =
                || list(&key, moves, most, budget.control)?.ok_or(budget.too_much(u64::MAX));
            budget.kept_with_size(&format!("{purpose} {view:?}"), listed)?
        };
        let listing = Listing::new(key, table, moves.len());
        budget.take(Listing::bytes(listing.len() as u64, moves.len()))?;
        Ok(Self::Listed(listing))
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Listed(listing) => listing.len(),
            Self::Counted(arrangements) => arrangements.size(),
            Self::Matched(matchings) => matchings.size(),
        }
    }

    /// The value of `element`. One that the moves do not generate gets `None` or any value.
    #[inline]
    pub(crate) fn locate(&self, element: &Perm) -> Option<u32> {
        match self {
            Self::Listed(listing) => listing.locate(element),
            _ => self.locate_by(|point| element.image(point)),
        }
    }

    /// That of the element with these images.
    #[inline]
    pub(crate) fn locate_by(&self, image: impl Fn(usize) -> usize) -> Option<u32> {
        match self {
            Self::Listed(listing) => listing.locate_by(image),
            Self::Counted(arrangements) => arrangements.locate(image),
            Self::Matched(matchings) => matchings.locate(image),
        }
    }

    /// A value in the form that makes a move cheap.
    #[inline(always)]
    pub(crate) fn unpack(&self, value: u32) -> u64 {
        match self {
            Self::Listed(_) => value.into(),
            Self::Counted(all) => all.key(value),
            Self::Matched(all) => all.key(value),
        }
    }

    /// Where `turn` takes an unpacked value.
    #[inline(always)]
    pub(crate) fn step(&self, unpacked: u64, turn: usize) -> u32 {
        match self {
            Self::Listed(listing) => listing.table.get(unpacked as usize, turn) as u32,
            Self::Counted(all) => all.number(all.moved(unpacked, turn)) as u32,
            Self::Matched(all) => all.number(all.moves.moved(unpacked, turn)),
        }
    }

    /// The same, still unpacked.
    #[inline(always)]
    pub(crate) fn advance(&self, unpacked: u64, turn: usize) -> u64 {
        match self {
            Self::Listed(_) => self.step(unpacked, turn).into(),
            Self::Counted(Arrangements { moves, .. }) | Self::Matched(Matchings { moves, .. }) => {
                moves.moved(unpacked, turn)
            }
        }
    }

    /// Where each of all the `moves` takes each unpacked value. The `rows` must hold zeros.
    pub(crate) fn rows(&self, unpacked: &[u64], moves: usize, rows: &mut [u64]) {
        let moved = |by: &KeyMoves| {
            let mut keys = vec![0; unpacked.len() * moves];
            unpacked
                .iter()
                .zip(keys.chunks_mut(moves))
                .for_each(|(&key, row)| by.by_each_move(key, row));
            keys
        };
        match self {
            Self::Listed(Listing { table, .. }) => {
                unpacked.iter().for_each(|&value| table.prefetch(value as usize));
                for (&value, row) in unpacked.iter().zip(rows.chunks_mut(moves)) {
                    row.iter_mut()
                        .zip(table.row(value as usize))
                        .for_each(|(next, &it)| *next = it.into());
                }
            }
            Self::Counted(all) => all.number_all(&moved(&all.moves), 0, rows),
            Self::Matched(all) => all.number_all(&moved(&all.moves), rows),
        }
    }

    #[inline(always)]
    pub(crate) fn moved(&self, value: u32, turn: usize) -> u32 {
        self.step(self.unpack(value), turn)
    }

    /// Where the moves from `first` on take `value`.
    #[inline(always)]
    pub(crate) fn row(&self, value: u32, first: usize, row: &mut [u32]) {
        if let Self::Listed(listing) = self {
            return row.copy_from_slice(&listing.table.row(value as usize)[first..][..row.len()]);
        }
        let key = self.unpack(value);
        row.iter_mut().zip(first..).for_each(|(next, turn)| *next = self.step(key, turn));
    }
}

/// The points among which the view's one block moves, if it has one, and its places can be counted.
fn one_set(view: &View, moves: &[Perm], degree: usize) -> Option<PieceOrbit> {
    let block = view.blocks.iter().exactly_one().ok().filter(|_| view.kind != ViewKind::Parity)?;
    let mut touched = orbits(moves, degree);
    touched.retain(|orbit| orbit.iter().any(|point| block.contains(point)));
    let orbit = PieceOrbit::of_points(touched.concat(), |point| block.contains(&point).into());
    Arrangements::count(&orbit).map(|_| orbit)
}
