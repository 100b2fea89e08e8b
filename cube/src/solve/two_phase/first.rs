//! The first phase: every way into the subgroup at one cost, each handed on to the second phase.
//!
//! States wait in a queue for each cost that is left, and are expanded in batches, so that their entries
//! come from memory together. Where all moves cost the same, the queues keep the
//! order of a depth-first search. Which solution comes first then does not depend on the tables.

use std::ops::ControlFlow::{self, Break, Continue};

use permgroup::simd::{Kernel, Vector};
use permgroup::{Control, Shard};

use super::coordinates::{PhaseOne, PhaseOneMoves};
use super::pruning::PhaseOneTable;
use super::results::Results;
use super::second::{Listener, Orders, PhaseTwo, SUBGROUP};
use super::view::Viewpoint;
use crate::solve::packed::{PACKED_TURNS, PackedCube, rank_of_order};
use crate::solve::rules::{EVERY_MOVE, MOVES, NO_TURN, Rules, each};

/// The longest first phase: as many moves as a [`Trail`] holds.
pub(super) const DEEPEST: u32 = 21;
/// As many as 32 bits hold.
const MOST_PREMOVES: u32 = 5;
/// The clock is read once in so many states.
const UNCHECKED: u64 = 512;
const BATCH: usize = 96;
/// Few states have more children than this.
const AT_ONCE: usize = 6;

/// Some moves, six bits each, counted from 1, with the latest lowest.
#[derive(Clone, Copy, Debug, Default)]
struct Trail([u64; 2]);

impl Trail {
    #[inline(always)]
    fn then(self, turn: usize) -> Trail {
        let [low, high] = self.0;
        Trail([low << 6 | (turn as u64 + 1), high << 6 | low >> 58])
    }

    #[inline(always)]
    fn is_full(self) -> bool {
        self.0[1] >> (6 * (DEEPEST - 1) - 64) != 0
    }

    #[inline(always)]
    fn latest_first(self) -> impl Iterator<Item = usize> {
        let mut bits = u128::from(self.0[1]) << 64 | u128::from(self.0[0]);
        std::iter::from_fn(move || {
            let turn = (bits as usize % 64).checked_sub(1)?;
            bits >>= 6;
            Some(turn)
        })
    }
}

#[derive(Clone, Copy, Debug)]
struct PhaseOneNode {
    trail: Trail,
    /// Turns made before the scramble, which are the end of the solution; a short trail.
    premoves: u32,
    coset: PhaseOne,
    view: u8,
    last: u8,
}

impl PhaseOneNode {
    /// In the order in which they are played.
    #[inline(always)]
    fn premoves(&self) -> impl Iterator<Item = usize> + use<> {
        Trail([self.premoves.into(), 0]).latest_first()
    }
}

/// What to search.
#[derive(Clone, Copy)]
pub(super) struct Pass<'a> {
    pub(super) views: &'a [Viewpoint],
    /// As the views show them.
    pub(super) rules: &'a Rules,
    /// Moves are tried before the scramble too, as min2phase does, while that leaves this much to the
    /// first phase. The subgroup's moves can then lie anywhere in the solution, which gives more first
    /// phases of each cost. With less left, few would lead anywhere.
    pub(super) after_premoves: u32,
    /// The most that the second phase may cost. A pass that this holds back proves nothing.
    pub(super) longest_finish: i32,
    /// Whether the answer may depend on the clock, and so on the tables too.
    pub(super) is_timed: bool,
    /// The search ends after about this many states.
    pub(super) effort: u64,
    /// It also ends after about this many first phases. Their count is the same with any tables.
    pub(super) most_arrivals: u64,
    /// It goes no deeper than this.
    pub(super) deepest: u32,
    /// Which part of the search to do.
    pub(super) part: Shard,
    pub(super) results: &'a Results<'a>,
    pub(super) control: &'a Control,
}

impl Pass<'_> {
    /// The most that the second phase may cost after so much was spent.
    #[inline(always)]
    fn allowance(&self, spent: u32) -> i32 {
        (self.results.limit() - spent as i32).min(self.longest_finish)
    }
}

/// A pass with its tables. It gives a cost below which every solution was seen, or ruled out.
pub(super) struct PhaseOneRun<'a, G>(
    pub(super) Pass<'a>,
    pub(super) &'a G,
    pub(super) PhaseTwo<'a>,
);

impl<G: PhaseOneTable> Kernel for PhaseOneRun<'_, G> {
    type Output = u32;

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V) -> u32 {
        let PhaseOneRun(pass, table, finisher) = self;
        let rules = pass.rules;
        let (moves, turns) = (PhaseOneMoves::of(rules), &*PACKED_TURNS);
        // A last move of the subgroup would belong to the second phase.
        let affordable = |left| {
            rules.costing(|cost| cost < left) | rules.costing(|cost| cost == left) & !SUBGROUP
        };
        let mut search = PhaseOneSearch {
            cpu,
            pass,
            table,
            finisher,
            moves,
            turns,
            affordable: (0..=rules.dearest() + 1).map(affordable).collect(),
            queues: Vec::new(),
            spare: Vec::new(),
            arrivals: Vec::new(),
            cost: 0,
            shared_above: 0,
            work: 0,
            arrived: 0,
        };
        while search.cost as i32 <= pass.results.limit()
            && search.cost <= pass.deepest
            && search.exhaust().is_continue()
        {
            search.cost += 1;
        }
        let is_whole = pass.longest_finish == i32::MAX;
        if is_whole { search.cost.min((DEEPEST + 1) * rules.cheapest()) } else { 0 }
    }
}

struct PhaseOneSearch<'a, V, G: PhaseOneTable> {
    cpu: V,
    pass: Pass<'a>,
    table: &'a G,
    finisher: PhaseTwo<'a>,
    moves: &'a PhaseOneMoves,
    turns: &'a [PackedCube; 64],
    /// By the cost that is left, the moves that may be made. The last serves for any more.
    affordable: Vec<u64>,
    /// By the cost that is left. Queue 0 holds cubes for the second phase.
    queues: Vec<Vec<PhaseOneNode>>,
    /// Room for the children of a batch, each as its parent and its move.
    spare: Vec<Vec<[u8; 2]>>,
    /// The cubes of queue 0 that pass the first test: their places there, orders, edges and probes.
    arrivals: Vec<(usize, Orders, [u8; 8], [u32; 2])>,
    /// Of the first phase and the premoves together.
    cost: u32,
    /// States with more than this left are expanded by every part of the search.
    shared_above: u32,
    work: u64,
    arrived: u64,
}

impl<V: Vector, G: PhaseOneTable> PhaseOneSearch<'_, V, G> {
    #[inline(always)]
    fn affordable(&self, left: u32) -> u64 {
        self.affordable[(left as usize).min(self.affordable.len() - 1)]
    }

    /// Tries every first phase of the current cost.
    fn exhaust(&mut self) -> ControlFlow<()> {
        let cheapest = self.pass.rules.cheapest();
        let premoves =
            self.cost.saturating_sub(self.pass.after_premoves).min(MOST_PREMOVES * cheapest);
        self.queues.resize_with(self.cost as usize + 1, Vec::new);
        for premoves in 0..=premoves {
            let left = self.cost - premoves;
            self.shared_above =
                if premoves >= 2 * cheapest { left } else { left.saturating_sub(2 * cheapest) };
            for (number, view) in (0..).zip(self.pass.views) {
                self.plant(&view.cube, number, 0, EVERY_MOVE, premoves, left)?;
            }
            (0..=left).rev().try_for_each(|left| self.drain(left))?;
        }
        Continue(())
    }

    /// Puts moves that cost `more` before `cube`, the nearest from `choices`, and queues what results.
    fn plant(
        &mut self,
        cube: &PackedCube,
        view: u8,
        premoves: u32,
        choices: u64,
        more: u32,
        left: u32,
    ) -> ControlFlow<()> {
        let cpu = self.cpu;
        cpu.enter(
            #[inline(always)]
            || {
                if more == 0 {
                    return self.root(cube, view, premoves, left);
                }
                let rules = self.pass.rules;
                for turn in each(choices & self.affordable(more)) {
                    let (cube, premoves) = (
                        self.turns[turn % 64].then_on(cpu, cube),
                        premoves << 6 | (turn as u32 + 1),
                    );
                    // Read backwards, the order of opposite faces is the other one, which does as well.
                    match (more - rules.cost(turn), rules.followers()[turn % 64]) {
                        (0, _) => self.root(&cube, view, premoves, left)?,
                        (more, next) => self.plant(&cube, view, premoves, next, more, left)?,
                    }
                }
                Continue(())
            },
        )
    }

    #[inline(always)]
    fn root(&mut self, cube: &PackedCube, view: u8, premoves: u32, left: u32) -> ControlFlow<()> {
        let (coset, trail) = (PhaseOne::new(cube.bits_on(self.cpu)), Trail::default());
        self.queue(PhaseOneNode { trail, premoves, coset, view, last: NO_TURN }, left)
    }

    /// Queues a state, and empties the queue once it is full.
    #[inline(always)]
    fn queue(&mut self, node: PhaseOneNode, left: u32) -> ControlFlow<()> {
        if left == 0 && node.coset != PhaseOne::HOME {
            return Continue(());
        }
        let queue = &mut self.queues[left as usize];
        queue.push(node);
        if queue.len() == BATCH { self.drain(left) } else { Continue(()) }
    }

    /// Empties one queue, and those below it that this fills.
    fn drain(&mut self, left: u32) -> ControlFlow<()> {
        if self.queues[left as usize].is_empty() {
            return Continue(());
        }
        let mut batch = std::mem::take(&mut self.queues[left as usize]);
        let part = self.pass.part;
        if part != Shard::WHOLE && left <= self.shared_above {
            let (rules, shared_above) = (self.pass.rules, self.shared_above);
            let is_own = |node: &PhaseOneNode| {
                node.last != NO_TURN && left + rules.cost(node.last.into()) <= shared_above
            };
            let hash = |node: &PhaseOneNode| {
                (node.trail.0[0] ^ u64::from(node.premoves) << 26 ^ u64::from(node.view) << 56)
                    .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            };
            batch.retain(|node| is_own(node) || part.holds((hash(node) >> 32) as usize));
        }
        self.work += batch.len() as u64;
        self.arrived += if left == 0 { batch.len() as u64 } else { 0 };
        if self.work > self.pass.effort
            || self.arrived > self.pass.most_arrivals
            || self.cost as i32 > self.pass.results.limit()
            || (self.work % UNCHECKED < batch.len() as u64 && self.pass.control.stopped())
        {
            return Break(());
        }
        let cpu = self.cpu;
        let flow = cpu.enter(
            #[inline(always)]
            || if left == 0 { self.finish(&batch) } else { self.expand(&batch, left) },
        );
        batch.clear();
        self.queues[left as usize] = batch;
        flow
    }

    #[inline(always)]
    fn expand(&mut self, batch: &[PhaseOneNode], left: u32) -> ControlFlow<()> {
        let (rules, table, moves) = (self.pass.rules, self.table, self.moves);
        let (allowed, followers) = (self.affordable(left), rules.followers());
        // How many children a state has cannot be predicted. So each step is a loop of its own, and none
        // has a branch that waits for a look-up.
        let (mut probes, mut masks) = ([G::Probe::default(); BATCH], [0; BATCH]);
        for (probe, node) in probes.iter_mut().zip(batch) {
            *probe = table.aim(moves, node.coset, left);
        }
        // A prefetch waits for its address to be translated, and only those that are close together overlap.
        probes[..batch.len()].iter().for_each(|&probe| table.fetch(probe, left));
        for (mask, node, &probe) in itertools::izip!(&mut masks, batch, &probes) {
            let next =
                if node.trail.is_full() { 0 } else { followers[usize::from(node.last) % 64] };
            *mask = table.turns(moves, node.coset, probe, left) & next & allowed;
        }
        let room = || vec![[0; 2]; BATCH * MOVES + AT_ONCE];
        let (mut children, mut count) = (self.spare.pop().unwrap_or_else(room), 0);
        for (parent, mut mask) in (0..).zip(masks).take(batch.len()) {
            let mut end = count;
            count += mask.count_ones() as usize;
            loop {
                // Whatever is written past the last child is overwritten by the next parent.
                for child in &mut children[end..end + AT_ONCE] {
                    *child = [parent, mask.trailing_zeros() as u8];
                    mask &= mask.wrapping_sub(1);
                }
                end += AT_ONCE;
                if mask == 0 {
                    break;
                }
            }
        }
        for &[parent, last] in &children[..count] {
            let (node, turn) = (&batch[usize::from(parent)], usize::from(last));
            let (trail, coset) = (node.trail.then(turn), moves.turned(node.coset, turn));
            self.queue(PhaseOneNode { trail, coset, last, ..*node }, left - rules.cost(turn))?;
        }
        self.spare.push(children);
        Continue(())
    }

    /// Runs the second phase on those cubes of the batch that its tables do not rule out.
    #[inline(always)]
    fn finish(&mut self, batch: &[PhaseOneNode]) -> ControlFlow<()> {
        let (cpu, finisher, allowance) = (self.cpu, self.finisher, self.pass.allowance(self.cost));
        let mut arrivals = std::mem::take(&mut self.arrivals);
        arrivals.resize(arrivals.len().max(batch.len()), Default::default());
        for (at, node) in batch.iter().enumerate() {
            let (mut before, mut after) = (PackedCube::SOLVED, PackedCube::SOLVED);
            for turn in node.premoves() {
                before = before.then_on(cpu, &self.turns[turn]);
            }
            for turn in node.trail.latest_first() {
                after = self.turns[turn].then_on(cpu, &after);
            }
            let cube = before
                .then_on(cpu, &self.pass.views[usize::from(node.view)].cube)
                .then_on(cpu, &after);
            let orders = Orders {
                corners: rank_of_order(cube.corners()) as u16,
                edges: 0,
                slice: rank_of_order(cube.slice_edges()) as u16,
            };
            arrivals[at] = (at, orders, cube.face_edges(), [0; 2]);
        }
        let mut count = 0;
        for at in 0..batch.len() {
            let arrival = arrivals[at];
            arrivals[count] = arrival;
            count += usize::from(finisher.quick_bound(arrival.1) as i32 <= allowance);
        }
        for (_, orders, edges, _) in &mut arrivals[..count] {
            orders.edges = rank_of_order(*edges) as u16;
        }
        for (_, orders, _, probe) in &mut arrivals[..count] {
            *probe = finisher.aim(*orders);
        }
        arrivals[..count].iter().for_each(|&(.., probe)| finisher.fetch(probe));
        for &(at, orders, _, probe) in &arrivals[..count] {
            if finisher.bound(probe) as i32 <= allowance {
                let bound = finisher.bound(probe).max(finisher.quick_bound(orders));
                let mut ending = Ending {
                    pass: &self.pass,
                    node: &batch[at],
                    spent: self.cost,
                    work: &mut self.work,
                };
                finisher.solve(orders, batch[at].last, bound, &mut ending)?;
            }
        }
        self.arrivals = arrivals;
        Continue(())
    }
}

/// Turns the second phases of one first phase into solutions.
struct Ending<'a> {
    pass: &'a Pass<'a>,
    node: &'a PhaseOneNode,
    spent: u32,
    work: &'a mut u64,
}

impl Listener for Ending<'_> {
    #[inline]
    fn allowance(&self) -> i32 {
        self.pass.allowance(self.spent)
    }

    #[inline]
    fn tick(&mut self) -> ControlFlow<()> {
        *self.work += 1;
        let over = self.work.is_multiple_of(1024)
            && (*self.work > self.pass.effort || self.pass.control.stopped());
        if over { Break(()) } else { Continue(()) }
    }

    fn solved(&mut self, turns: &[u8]) -> ControlFlow<()> {
        let mut first: Vec<usize> = self.node.trail.latest_first().collect();
        first.reverse();
        let all = first
            .into_iter()
            .chain(turns.iter().map(|&turn| usize::from(turn)))
            .chain(self.node.premoves());
        self.pass.results.offer(self.pass.views[usize::from(self.node.view)].real_moves(all))
    }
}
