//! Canonical sequences: which move may follow which.
//!
//! Two moves are left out wherever they do what an earlier sequence does: one that is cheaper, or
//! shorter, or first in the order of the moves. That covers commuting moves and powers of one
//! generator, and the first of the cheapest solutions of any state is always left standing.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use itertools::{Itertools, iproduct};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::MoveSet;
use crate::Perm;

/// Past this many pairs, or points in all their products, any move may follow any.
const MOST_PAIRS: usize = 1 << 20;
const MOST_POINTS: usize = 1 << 29;

/// What comes of one move right after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meeting {
    Nothing,
    Commute,
    Cancel,
    /// This move does as much, at no greater cost.
    Merge(u32),
}

/// What is known of each pair of moves. Each list has a row for each move, and a last one for none.
#[derive(Clone, Debug)]
pub(super) struct PairTable {
    followers: Vec<Vec<usize>>,
    leaders: Vec<Vec<usize>>,
    /// A row for each first move.
    meetings: Vec<Meeting>,
    /// Whether some pair is left out for another that is not its own moves in the other order.
    has_relations: bool,
}

impl PairTable {
    fn new(moves: &MoveSet) -> Self {
        let (perms, none) = (&moves.perms, moves.perms.len());
        if none * none > MOST_PAIRS.min(MOST_POINTS / moves.degree().max(1)) {
            let all = vec![Vec::from_iter(0..none)];
            return Self {
                followers: all.clone(),
                leaders: all,
                meetings: Vec::new(),
                has_relations: false,
            };
        }
        let cost = |turn: usize| moves.costs.get(turn).copied().unwrap_or(0);
        let product = |(first, then): (usize, usize)| {
            Perm::product(perms.get(first).into_iter().chain([&perms[then]]))
        };
        // Where moves can be blocked, another pair will do only if it is sure to be free too.
        let can_stand_in = |(a, b): (usize, usize), (first, then): (usize, usize)| {
            let are_apart = || perms[a].moved_points().all(|point| perms[b].image(point) == point);
            !moves.can_block() || a == none || ((b, a) == (first, then) && are_apart())
        };
        // By the hash of their product, as a million whole products might not fit the memory.
        let mut seen: FxHashMap<u64, Vec<(usize, usize)>> = FxHashMap::default();
        let (mut followers, mut leaders) = (vec![Vec::new(); none + 1], vec![Vec::new(); none + 1]);
        for pair in iproduct!(0..=none, 0..none)
            .sorted_by_cached_key(|&(a, b)| (cost(a) + cost(b), a != none))
        {
            let both = product(pair);
            let alike = seen.entry(FxBuildHasher.hash_one(&both)).or_default();
            let replaces = |&earlier: &_| can_stand_in(earlier, pair) && product(earlier) == both;
            if !both.is_identity() && !alike.iter().any(replaces) {
                alike.push(pair);
                followers[pair.0].push(pair.1);
            }
        }
        followers.iter_mut().for_each(|followers| followers.sort_unstable());
        for &first in &followers[none] {
            followers[first].iter().chain([&none]).for_each(|&then| leaders[then].push(first));
        }
        let meetings = iproduct!(0..none, 0..none).map(|(a, b)| moves.multiply(a, b)).collect_vec();
        let is_kept = |a: usize, b: usize| followers[a].binary_search(&b).is_ok();
        let has_relations =
            iproduct!(0..none, 0..none).zip(&meetings).any(|((a, b), meeting)| match meeting {
                Meeting::Nothing => !is_kept(a, b),
                Meeting::Commute => !is_kept(a, b) && !is_kept(b, a),
                Meeting::Cancel | Meeting::Merge(_) => false,
            });
        Self { followers, leaders, meetings, has_relations }
    }
}

impl MoveSet {
    /// The moves that may follow `last` in a canonical sequence, or that may start one.
    #[inline]
    pub fn after(&self, last: Option<usize>) -> &[usize] {
        row(&self.pairs.get_or_init(|| PairTable::new(self)).followers, last)
    }

    /// The moves that may come before `next` in a canonical sequence, or that may end one.
    #[inline]
    pub fn before(&self, next: Option<usize>) -> &[usize] {
        row(&self.pairs.get_or_init(|| PairTable::new(self)).leaders, next)
    }

    /// Each cost that a canonical sequence can have, from 0 up, with how many have it. Blocked ones are
    /// counted too.
    pub fn sequences(&self) -> impl Iterator<Item = (u32, f64)> + '_ {
        let none = self.perms.len();
        // By cost, and then by the last move.
        let mut waiting = BTreeMap::from([(0u32, [vec![0.0; none], vec![1.0]].concat())]);
        let mut last: Option<(u32, Vec<f64>)> = None;
        std::iter::from_fn(move || {
            if let Some((cost, counts)) = last.take() {
                let mut longer = vec![0.0; none];
                for (last, count) in
                    counts.into_iter().enumerate().filter(|&(_, count)| count > 0.0)
                {
                    let followers = self.after((last < none).then_some(last));
                    followers.iter().for_each(|&turn| longer[turn] += count);
                }
                for (turn, count) in
                    longer.into_iter().enumerate().filter(|&(_, count)| count > 0.0)
                {
                    let cost = cost.checked_add(self.costs[turn])?;
                    waiting.entry(cost).or_insert_with(|| vec![0.0; none + 1])[turn] += count;
                }
            }
            let (cost, counts) = last.insert(waiting.pop_first()?);
            Some((*cost, counts.iter().sum()))
        })
    }

    /// Whether two pairs of moves can be equal other than by commuting or merging.
    pub(crate) fn has_relations(&self) -> bool {
        self.pairs.get_or_init(|| PairTable::new(self)).has_relations
    }

    /// Whether two moves in a row come to one or none.
    #[inline]
    pub(crate) fn merges(&self, first: usize, then: usize) -> bool {
        matches!(self.meet(first, then), Meeting::Cancel | Meeting::Merge(_))
    }

    /// Whether moves may be saved where one sequence meets the next.
    #[inline]
    pub(crate) fn touch(&self, first: &[usize], then: &[usize]) -> bool {
        first.last().zip(then.first()).is_some_and(|(&a, &b)| self.meet(a, b) != Meeting::Nothing)
    }

    /// From the table if a search has made one; merging alone does not repay it.
    #[inline]
    pub(super) fn meet(&self, first: usize, then: usize) -> Meeting {
        let tabled =
            self.pairs.get().and_then(|it| it.meetings.get(first * self.perms.len() + then));
        tabled.copied().unwrap_or_else(|| self.multiply(first, then))
    }

    fn multiply(&self, first: usize, then: usize) -> Meeting {
        let Self { perms, costs, .. } = self;
        let both = &perms[first] * &perms[then];
        match self.number(&both) {
            _ if both.is_identity() => Meeting::Cancel,
            Some(one) if costs[one] <= costs[first] + costs[then] => Meeting::Merge(one as u32),
            _ if both == &perms[then] * &perms[first] => Meeting::Commute,
            _ => Meeting::Nothing,
        }
    }
}

#[inline]
fn row(rows: &[Vec<usize>], turn: Option<usize>) -> &[usize] {
    &rows[turn.unwrap_or(usize::MAX).min(rows.len() - 1)]
}
