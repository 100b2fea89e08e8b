//! The inner loop of the optimal search, which waits on memory and so works in batches.
//!
//! A cube that can be solved within the ball's radius lies in the ball along all three axes, and so
//! does its inverse. Each of the six tests is made on a whole batch, with every address prefetched
//! before any is read, and only the survivors go on to the next.
//!
//! One test comes free. Turning U or D does not move the inverse out of its coset on that axis, so the
//! parent's answer holds for all six such children, and most children are never made.

use std::ops::ControlFlow::{self, Break, Continue};

use permgroup::search::Hunt;
use permgroup::simd::{Kernel, Vector};

use super::tables::{Endgame, Near};
use crate::Turn;
use crate::solve::packed::{AXIS_VIEWS, PACKED_TURNS, Packed, Symmetry};
use crate::solve::rules::{AXES, FOLLOWERS, Rules, each};

/// The most turns below the start of a branch.
pub(super) const DEEPEST: usize = 60;
const BATCH: usize = 128;

/// A cube on the way, with its inverse, which is cheaper to keep up than to compute.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    /// The cube, then its inverse.
    sides: [Packed; 2],
    turns: [u8; DEEPEST],
    len: u8,
    last: u8,
}

impl Position {
    pub(super) fn new(cube: Packed, last: u8) -> Position {
        Position { sides: [cube, cube.inverse()], turns: [0; DEEPEST], len: 0, last }
    }
}

/// One look into the ball, for a position of a batch or for a child of it.
#[derive(Clone, Copy, Debug, Default)]
struct Probe {
    coset: u64,
    parent: u16,
    /// The turn that makes the child, or the axis.
    choice: u8,
}

/// Finds the ways to solve `start` at exactly `cost`.
pub(super) struct Branch<'a, 'h> {
    pub(super) rules: Rules,
    pub(super) near: Option<&'a Near>,
    pub(super) endgame: &'a Endgame,
    pub(super) start: Position,
    pub(super) cost: u32,
    pub(super) hunt: &'a Hunt<'h>,
}

impl Kernel for Branch<'_, '_> {
    type Output = Vec<Vec<u8>>;

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V) -> Vec<Vec<u8>> {
        let mut queues = vec![Vec::new(); self.cost as usize + 1];
        queues[self.cost as usize].push(self.start);
        let (turns, views, radius) =
            (&*PACKED_TURNS, &*AXIS_VIEWS, self.near.map_or(0, |near| near.ball.radius()));
        let mut sieve = Sieve {
            cpu,
            turns,
            views,
            radius,
            queues,
            spare: Vec::new(),
            solutions: Vec::new(),
            branch: &self,
        };
        let _ = (0..=self.cost).rev().try_for_each(|left| sieve.drain(left));
        // The order in which they are met depends on the table.
        sieve.solutions.sort_unstable();
        sieve.solutions
    }
}

struct Sieve<'a, V> {
    cpu: V,
    branch: &'a Branch<'a, 'a>,
    turns: &'a [Packed; 32],
    views: &'a [Symmetry; 3],
    radius: u32,
    /// Positions that wait to be expanded, by the cost that is left.
    queues: Vec<Vec<Position>>,
    spare: Vec<Vec<Probe>>,
    solutions: Vec<Vec<u8>>,
}

impl<V: Vector> Sieve<'_, V> {
    /// Empties one queue, and those below it that this fills.
    fn drain(&mut self, left: u32) -> ControlFlow<()> {
        if self.queues[left as usize].is_empty() {
            return Continue(());
        }
        if self.branch.hunt.is_over() {
            return Break(());
        }
        let mut batch = std::mem::take(&mut self.queues[left as usize]);
        let mut children = self.spare.pop().unwrap_or_default();
        let cpu = self.cpu;
        cpu.enter(
            #[inline(always)]
            || {
                if left == 0 {
                    let solved =
                        batch.iter().filter(|position| position.sides[0] == Packed::SOLVED);
                    self.solutions.extend(
                        solved.map(|position| position.turns[..position.len.into()].to_vec()),
                    );
                    return Continue(());
                }
                let count = match self.branch.near {
                    Some(near) if left <= self.radius + 1 => self.sift(near, &batch, &mut children),
                    _ => self.list(&batch, &mut children),
                };
                children[..count].iter().try_for_each(
                    #[inline(always)]
                    |child| {
                        self.admit(&batch[usize::from(child.parent)], child.choice.into(), left)
                    },
                )
            },
        )?;
        batch.clear();
        self.queues[left as usize] = batch;
        self.spare.push(children);
        Continue(())
    }

    #[inline(always)]
    fn choices(&self, position: &Position) -> u32 {
        self.branch.rules.allowed & FOLLOWERS[usize::from(position.last) % 32]
    }

    /// Every child of the batch.
    #[inline(always)]
    fn list(&self, batch: &[Position], children: &mut Vec<Probe>) -> usize {
        children.clear();
        for (parent, position) in (0..).zip(batch) {
            children.extend(each(self.choices(position)).map(|turn| Probe {
                coset: 0,
                parent,
                choice: turn as u8,
            }));
        }
        children.len()
    }

    /// Puts the children that lie in the ball in all six ways first in `probes`, and counts them.
    #[inline(always)]
    fn sift(&self, near: &Near, batch: &[Position], probes: &mut Vec<Probe>) -> usize {
        let cpu = self.cpu;
        probes.resize(probes.len().max(21 * batch.len()), Probe::default());
        let (children, axes) = probes.split_at_mut(18 * batch.len());

        let mut count = 0;
        for (parent, position) in (0..).zip(batch) {
            for (axis, turns) in AXES.into_iter().enumerate() {
                axes[count] = Probe {
                    coset: self.aim(near, &position.sides[1], axis),
                    parent,
                    choice: axis as u8,
                };
                count += usize::from(self.choices(position) & turns != 0);
            }
        }
        let open = survivors(near, &mut axes[..count]);

        let mut count = 0;
        for &Probe { parent, choice: axis, .. } in &axes[..open] {
            let position = &batch[usize::from(parent)];
            for turn in each(self.choices(position) & AXES[usize::from(axis)]) {
                let child = position.sides[0].then_on(cpu, &self.turns[turn % 32]);
                children[count] =
                    Probe { coset: self.aim(near, &child, 0), parent, choice: turn as u8 };
                count += 1;
            }
        }
        count = survivors(near, &mut children[..count]);

        for axis in [1, 2] {
            for probe in &mut children[..count] {
                let child = batch[usize::from(probe.parent)].sides[0]
                    .then_on(cpu, &self.turns[usize::from(probe.choice) % 32]);
                probe.coset = self.aim(near, &child, axis);
            }
            count = survivors(near, &mut children[..count]);
        }
        for other in [1, 2] {
            for probe in &mut children[..count] {
                let turn = Turn::ALL[usize::from(probe.choice)];
                let inverse = self.turns[turn.inverse().index() % 32]
                    .then_on(cpu, &batch[usize::from(probe.parent)].sides[1]);
                probe.coset = self.aim(near, &inverse, (turn.face().axis() + other) % 3);
            }
            count = survivors(near, &mut children[..count]);
        }
        count
    }

    /// The coset of `cube` along an axis, whose bit starts on its way from memory.
    #[inline(always)]
    fn aim(&self, near: &Near, cube: &Packed, axis: usize) -> u64 {
        let view = if axis == 0 { *cube } else { self.views[axis].view_on(self.cpu, cube) };
        let coset = near.coset(self.cpu, &view);
        near.ball.prefetch(coset);
        coset
    }

    /// Queues a child, unless the small tables rule it out.
    #[inline(always)]
    fn admit(&mut self, parent: &Position, turn: usize, left: u32) -> ControlFlow<()> {
        let (cpu, endgame) = (self.cpu, self.branch.endgame);
        let Some(left) = left.checked_sub(self.branch.rules.cost(turn)) else {
            return Continue(());
        };
        let cube = parent.sides[0].then_on(cpu, &self.turns[turn % 32]);
        let inverse =
            self.turns[Turn::ALL[turn].inverse().index() % 32].then_on(cpu, &parent.sides[1]);
        if left <= self.radius || self.branch.near.is_none() {
            for (side, axis) in
                [(&cube, 0), (&cube, 1), (&cube, 2), (&inverse, 0), (&inverse, 1), (&inverse, 2)]
            {
                if endgame.bound(cpu, side, axis) > left {
                    return Continue(());
                }
            }
        }
        let queue = &mut self.queues[left as usize];
        queue.push(Position {
            sides: [cube, inverse],
            turns: parent.turns,
            len: parent.len + 1,
            last: turn as u8,
        });
        let (at, full) = (queue.len() - 1, queue.len() >= BATCH);
        queue[at].turns[usize::from(parent.len)] = turn as u8;
        if full { self.drain(left) } else { Continue(()) }
    }
}

/// Moves the probes that hit the ball to the front, without a branch, and counts them.
#[inline(always)]
fn survivors(near: &Near, probes: &mut [Probe]) -> usize {
    let mut count = 0;
    for at in 0..probes.len() {
        let probe = probes[at];
        probes[count] = probe;
        count += usize::from(near.ball.contains(probe.coset));
    }
    count
}
