//! All that a state can reach when moves are blocked. No group tells that, so it is listed.

use itertools::Itertools;

use crate::Perm;
use crate::moves::{Goal, MoveSet};
use crate::search::StateSpace;

/// States as the colour on each place, where colours tell apart all that the goal or a block does.
pub(super) struct BlockedSpace<'a> {
    moves: &'a MoveSet,
    goal: &'a Goal,
    /// For each point, the first of its colour.
    firsts: Vec<u32>,
}

/// The goal's colours, split by where their points may not lie.
pub(super) fn finer_goal(moves: &MoveSet, goal: &Goal) -> Goal {
    if !moves.can_block() {
        return goal.clone();
    }
    let places = moves.forbidden.iter().copied().into_group_map();
    goal.and(&Goal::colouring(&(0..moves.degree()).map(|point| places.get(&point)).collect_vec()))
}

impl<'a> BlockedSpace<'a> {
    pub(super) fn new(moves: &'a MoveSet, goal: &'a Goal) -> Self {
        let (finer, points) = (finer_goal(moves, goal), 0..moves.degree().max(goal.degree()));
        let first = |point| points.clone().position(|it| finer.colour(it) == finer.colour(point));
        Self {
            firsts: points.clone().filter_map(first).map(|first| first as u32).collect(),
            moves,
            goal,
        }
    }

    pub(super) fn state(&self, element: &Perm) -> Box<[u32]> {
        moved(&self.firsts, element)
    }
}

fn moved(state: &[u32], perm: &Perm) -> Box<[u32]> {
    let mut next: Box<[u32]> = state.into();
    state.iter().enumerate().for_each(|(place, &colour)| next[perm.image(place)] = colour);
    next
}

impl StateSpace for &BlockedSpace<'_> {
    type State = Box<[u32]>;
    type Move = ();

    fn moves(&self, state: &Self::State, mut visit: impl FnMut((), Self::State)) {
        for next in self.moves.perms.iter().map(|turn| moved(state, turn)) {
            let blocks = |&(point, place): &(usize, usize)| {
                next.get(place).is_some_and(|colour| self.firsts.get(point) == Some(colour))
            };
            if !self.moves.forbidden.iter().any(blocks) {
                visit((), next);
            }
        }
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        state
            .iter()
            .enumerate()
            .all(|(place, &it)| self.goal.colour(it as usize) == self.goal.colour(place))
    }

    fn bytes(&self, state: &Self::State) -> usize {
        32 + size_of_val(&state[..])
    }
}
