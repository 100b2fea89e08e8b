//! A cube that is being solved from both ends.
//!
//! The last turn of a solution is the first, undone, of a solution of the inverse cube. So a search may
//! turn either the cube or its inverse, and can take whichever has fewer turns to try.

use std::sync::LazyLock;

use itertools::Itertools;
use permgroup::simd::Vector;

use crate::Turn;
use crate::solve::packed::{AXIS_VIEWS, PACKED_TURNS, Packed};
use crate::solve::rules::{AXES, FOLLOWERS, NO_TURN, TURNS};

/// The most turns below the start of a branch.
pub(super) const DEEPEST: usize = 52;

/// The turns that may come after each: on the cube, and on its inverse, which reads backwards.
const NEXT: [[u32; 32]; 2] = {
    let mut backwards = FOLLOWERS;
    let mut turn = 0;
    while turn < TURNS {
        let face = turn / 3;
        backwards[turn] = !if face < 3 { AXES[face] } else { 0o7 << (3 * face) };
        turn += 1;
    }
    [FOLLOWERS, backwards]
};

/// What to multiply by, to see a child along an axis without making it first.
pub(super) struct Lenses {
    /// By axis: what comes before the side that is turned, and after the other side.
    views: [[Packed; 2]; 4],
    /// By axis and turn: what comes after the side that is turned, and before the other side.
    turned: [[[Packed; 2]; 32]; 4],
}

pub(super) static LENSES: LazyLock<Lenses> = LazyLock::new(|| {
    let views =
        std::array::from_fn(|axis| [AXIS_VIEWS[axis % 3].back, AXIS_VIEWS[axis % 3].forward]);
    let turned = views.map(|[back, forward]| {
        PACKED_TURNS.map(|turn| [turn.then(&forward), back.then(&turn.inverse())])
    });
    Lenses { views, turned }
});

impl Lenses {
    /// The view along `axis` of `side` after `turn`; or, if it is the `other` side that is turned, of
    /// `side` with the turn undone before it.
    #[inline(always)]
    pub(super) fn view<V: Vector>(
        &self,
        cpu: V,
        side: &Packed,
        other: bool,
        turn: u8,
        axis: u8,
    ) -> Packed {
        let axis = usize::from(axis) % 4;
        let ([back, forward], [after, before]) =
            (&self.views[axis], &self.turned[axis][usize::from(turn) % 32]);
        let (left, right) = if other { (before, forward) } else { (back, after) };
        left.then_on(cpu, side).then_on(cpu, right)
    }
}

/// A cube on the way, with its inverse, which is cheaper to keep up than to compute.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    /// The cube, then its inverse.
    pub(super) sides: [Packed; 2],
    /// For each side and axis, a lower bound on the way into that axis's subgroup.
    pub(super) bounds: [[u8; 4]; 2],
    /// The turns so far. Those of the inverse have 32 added.
    turns: [u8; DEEPEST],
    len: u8,
    last: [u8; 2],
}

impl Position {
    pub(super) fn new(cube: Packed, last: u8) -> Position {
        let sides = [cube, cube.inverse()];
        Position { sides, bounds: [[0; 4]; 2], turns: [0; DEEPEST], len: 0, last: [last, NO_TURN] }
    }

    /// The turns of `side` that can start a solution of cost `left`.
    ///
    /// The first turn of one side is the last of the other, which must by then be in the subgroup of
    /// that turn's axis.
    #[inline(always)]
    pub(super) fn choices(&self, side: usize, left: u32) -> u32 {
        let open = |axis: usize| {
            if u32::from(self.bounds[1 - side][axis]) < left { AXES[axis] } else { 0 }
        };
        NEXT[side][usize::from(self.last[side]) % 32] & (open(0) | open(1) | open(2))
    }

    /// Makes `turn` on `side`, leaving the bounds to the caller.
    #[inline(always)]
    pub(super) fn turn<V: Vector>(&mut self, cpu: V, lenses: &Lenses, side: usize, turn: u8) {
        let [forward, undone] = &lenses.turned[0][usize::from(turn) % 32];
        self.sides[side] = self.sides[side].then_on(cpu, forward);
        self.sides[1 - side] = undone.then_on(cpu, &self.sides[1 - side]);
        self.turns[usize::from(self.len)] = turn + 32 * side as u8;
        (self.len, self.last[side]) = (self.len + 1, turn);
    }

    /// The turns in the order of play, if they solve the cube and may follow `last`. Where the two ends
    /// meet they may be out of order, and are then found in order by another way.
    pub(super) fn solution(&self, last: u8) -> Option<Vec<u8>> {
        if self.sides[0] != Packed::SOLVED {
            return None;
        }
        let turns = self.turns[..self.len.into()].iter();
        let undone = |turn: u8| Turn::ALL[usize::from(turn)].inverse().index() as u8;
        let back = turns.clone().rev().filter_map(|turn| turn.checked_sub(32)).map(undone);
        let turns = turns.copied().filter(|&turn| turn < 32).chain(back).collect_vec();
        let in_order = (itertools::chain([&last], &turns).tuple_windows())
            .all(|(&before, &turn)| FOLLOWERS[usize::from(before)] >> turn & 1 == 1);
        in_order.then_some(turns)
    }
}
