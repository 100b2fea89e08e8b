//! Which move may follow which.
//!
//! Two moves are left out wherever they do what an earlier sequence does: one that is cheaper, or
//! shorter, or first in the order of the moves. That covers commuting moves and powers of one
//! generator, and the first of the cheapest ways to anywhere is always left standing.

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use crate::{Error, Perm};

/// The most moves that a search may have, as each pair of them is looked at.
const MOST_MOVES: usize = 1024;

/// Moves, their costs, and the pairs of them that a search must try.
#[derive(Clone, Debug)]
pub(super) struct Pairs {
    pub(super) perms: Vec<Perm>,
    pub(super) costs: Vec<u32>,
    /// For each move, and last for none, the moves that may come next.
    followers: Vec<Vec<usize>>,
}

impl Pairs {
    /// A cost of 0 counts as 1.
    pub(super) fn new(moves: impl IntoIterator<Item = (Perm, u32)>) -> Result<Self, Error> {
        let (perms, costs): (Vec<Perm>, Vec<u32>) =
            moves.into_iter().map(|(perm, cost)| (perm, cost.clamp(1, 1 << 16))).unzip();
        let none = perms.len();
        if none > MOST_MOVES {
            return Err(Error::TooLarge {
                task: "search",
                counted: "moves",
                most: MOST_MOVES as u64,
            });
        }
        let cost = |turn: usize| costs.get(turn).copied().unwrap_or(0);
        let mut seen = FxHashSet::from_iter([Perm::identity(0)]);
        let mut followers = vec![Vec::new(); none + 1];
        let sequences = iproduct!(0..=none, 0..none);
        for (first, then) in sequences.sorted_by_key(|&(a, b)| (cost(a) + cost(b), a != none)) {
            if seen.insert(Perm::product(perms.get(first).into_iter().chain([&perms[then]]))) {
                followers[first].push(then);
            }
        }
        followers.iter_mut().for_each(|followers| followers.sort_unstable());
        Ok(Self { perms, costs, followers })
    }

    /// The moves to try after `last`, or at the start.
    #[inline]
    pub(super) fn after(&self, last: Option<usize>) -> &[usize] {
        &self.followers[last.unwrap_or(self.perms.len())]
    }

    pub(super) fn apply(&self, element: &Perm, way: &[usize]) -> Perm {
        Perm::product(std::iter::once(element).chain(way.iter().map(|&turn| &self.perms[turn])))
    }
}
