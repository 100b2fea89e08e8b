//! Moves with their costs, and what is made of sequences of them.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Goal;
use super::canonical::{Meeting, PairTable};
use crate::Perm;

/// How many commuting moves a move may pass, to be merged with an earlier one.
const REACH: usize = 16;

/// Numbered moves, each with a cost. A sequence is a list of their numbers.
///
/// ```
/// use permgroup::Perm;
/// use permgroup::moves::MoveSet;
///
/// // Two dials that turn apart: moves 0 to 2 are the first's, and 3 to 5 the second's.
/// let dials = [Perm::from_cycles([[0, 1, 2, 3]])?, Perm::from_cycles([[4, 5, 6, 7]])?];
/// let moves = MoveSet::new(dials.iter().flat_map(|dial| (1..4).map(|times| (dial.pow(times), 1))));
/// assert_eq!(moves.merged(&[0, 3, 0]), [1, 3]);
/// assert_eq!(moves.after(Some(0)), [3, 4, 5]);
/// assert_eq!(moves.sequences().collect::<Vec<_>>(), [(0, 1.0), (1, 6.0), (2, 9.0)]);
/// # Ok::<(), permgroup::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MoveSet {
    pub(crate) perms: Vec<Perm>,
    pub(crate) costs: Vec<u32>,
    /// A point, and a place where it may not lie after a move.
    pub(crate) forbidden: Vec<(usize, usize)>,
    /// By the hash of their permutations, as a second copy of those may be large. Cheapest first.
    numbers: FxHashMap<u64, Vec<usize>>,
    pub(super) pairs: OnceLock<PairTable>,
}

impl MoveSet {
    /// Each move comes with its cost, from 1 to 65,536. Powers and inverses are moves only if they
    /// are listed.
    pub fn new(moves: impl IntoIterator<Item = (Perm, u32)>) -> Self {
        let (perms, costs): (Vec<Perm>, Vec<u32>) =
            moves.into_iter().map(|(perm, cost)| (perm, cost.clamp(1, 1 << 16))).unzip();
        let mut numbers = FxHashMap::<u64, Vec<usize>>::default();
        for turn in (0..perms.len()).sorted_by_cached_key(|&turn| costs[turn]) {
            numbers.entry(FxBuildHasher.hash_one(&perms[turn])).or_default().push(turn);
        }
        Self { perms, costs, forbidden: Vec::new(), numbers, pairs: OnceLock::new() }
    }

    /// Blocks each move that would leave a `(point, place)` of this list, with the point that belongs
    /// at `point` lying at `place`. So are bandaged puzzles stated.
    #[must_use]
    pub fn forbidding(self, forbidden: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let forbidden = forbidden.into_iter().sorted().dedup().collect();
        Self { forbidden, pairs: OnceLock::new(), ..self }
    }

    /// The first `count` moves, blocked as these are.
    #[must_use]
    pub fn first(&self, count: usize) -> Self {
        let moves = self.perms.iter().cloned().zip(self.costs.iter().copied());
        Self::new(moves.take(count)).forbidding(self.forbidden.iter().copied())
    }

    /// What each move does.
    pub fn perms(&self) -> &[Perm] {
        &self.perms
    }

    /// What each move costs.
    pub fn costs(&self) -> &[u32] {
        &self.costs
    }

    /// How many points the moves were made on.
    pub fn degree(&self) -> usize {
        self.perms.iter().map(Perm::degree).max().unwrap_or(0)
    }

    /// The cheapest move that does `perm`.
    pub fn number(&self, perm: &Perm) -> Option<usize> {
        let alike = self.numbers.get(&FxBuildHasher.hash_one(perm))?;
        alike.iter().copied().find(|&turn| self.perms[turn] == *perm)
    }

    /// Whether some moves are [blocked](Self::forbidding) at times.
    pub fn can_block(&self) -> bool {
        !self.forbidden.is_empty()
    }

    /// Whether a move may end at `element`.
    #[inline]
    pub fn allows(&self, element: &Perm) -> bool {
        self.forbidden.iter().all(|&(point, place)| element.image(point) != place)
    }

    /// Where `sequence` leads from `element`, blocked or not.
    pub fn apply(&self, element: &Perm, sequence: &[usize]) -> Perm {
        Perm::product(std::iter::once(element).chain(sequence.iter().map(|&at| &self.perms[at])))
    }

    /// Whether `sequence` leads from `element` to `goal`, and none of its moves is blocked.
    pub fn solves(&self, element: &Perm, sequence: &[usize], goal: &Goal) -> bool {
        if !self.can_block() {
            return goal.is_met(&self.apply(element, sequence));
        }
        let step =
            |at: Perm, &turn: &usize| Some(at * &self.perms[turn]).filter(|at| self.allows(at));
        sequence.iter().try_fold(element.clone(), step).is_some_and(|end| goal.is_met(&end))
    }

    /// What the moves of `sequence` cost together.
    pub fn cost(&self, sequence: &[usize]) -> u32 {
        sequence.iter().map(|&turn| self.costs[turn]).sum()
    }

    /// The sequence that undoes `sequence`, if the inverse of each of its moves is a move.
    pub fn undoing(&self, sequence: &[usize]) -> Option<Vec<usize>> {
        sequence.iter().rev().map(|&turn| self.number(&self.perms[turn].inverse())).collect()
    }

    /// Appends a move, or merges it with an earlier one that it can be moved up to.
    #[inline]
    pub fn push(&self, sequence: &mut Vec<usize>, turn: usize) {
        // A move that is made sooner may be blocked there.
        let reach = if self.can_block() { 1 } else { REACH };
        let earlier = sequence.iter().enumerate().rev().take(reach);
        let mut meetings = earlier.map(|(at, &before)| (at, self.meet(before, turn)));
        match meetings.find(|&(_, meeting)| meeting != Meeting::Commute) {
            Some((at, Meeting::Cancel)) => _ = sequence.remove(at),
            Some((at, Meeting::Merge(one))) => sequence[at] = one as usize,
            _ => sequence.push(turn),
        }
    }

    /// The same effect, with neighbouring moves cancelled or merged wherever they can be.
    pub fn merged(&self, sequence: &[usize]) -> Vec<usize> {
        let mut merged = Vec::with_capacity(sequence.len());
        sequence.iter().for_each(|&turn| self.push(&mut merged, turn));
        if merged.len() < sequence.len() { self.merged(&merged) } else { merged }
    }

    /// Whether `sequence` would solve `element` with its end, or any one move, left out, or has
    /// moves that merge.
    pub(crate) fn has_spare(&self, element: &Perm, sequence: &[usize], goal: &Goal) -> bool {
        self.merged(sequence).len() < sequence.len()
            || (0..sequence.len()).any(|at| {
                let before = self.apply(element, &sequence[..at]);
                goal.is_met(&before) || self.solves(&before, &sequence[at + 1..], goal)
            })
    }

    /// Some of the moves, of which all others are powers.
    pub(crate) fn generators(&self) -> Vec<usize> {
        let (mut generators, mut is_power) = (Vec::new(), vec![false; self.perms.len()]);
        for (turn, perm) in self.perms.iter().enumerate() {
            if !is_power[turn] {
                generators.push(turn);
                let powers = std::iter::successors(Some(perm.clone()), |power| Some(power * perm));
                let listed = powers.map_while(|power| self.number(&power)).take(self.perms.len());
                for power in listed.chain(self.number(&perm.inverse())) {
                    is_power[power] = true;
                }
            }
        }
        generators
    }

    /// The steps of a breadth-first search whose distances, times the least cost, are lower bounds. They
    /// include their inverses. A move that costs as much as two others that make it, as a half turn
    /// does among quarter turns, is left out, which makes the bounds tight.
    pub(crate) fn steps(&self) -> Vec<Perm> {
        let Self { perms, costs, .. } = self;
        let splits = |turn: usize, first: usize| {
            costs[first] < costs[turn]
                && (self.number(&(perms[first].inverse() * &perms[turn])))
                    .is_some_and(|rest| costs[first] + costs[rest] <= costs[turn])
        };
        let whole = (0..perms.len()).filter(|&turn| !(0..perms.len()).any(|by| splits(turn, by)));
        let whole = whole.map(|turn| perms[turn].clone()).collect_vec();
        whole.iter().cloned().chain(whole.iter().map(Perm::inverse)).unique().collect()
    }

    /// The least that a move costs.
    pub(crate) fn unit(&self) -> u32 {
        self.costs.iter().copied().min().unwrap_or(1)
    }
}
