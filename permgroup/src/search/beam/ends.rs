//! The paths that have reached a step's goal.
//!
//! Ends that look alike to this step differ to the next, and ten times as many save it about a move. So every
//! way through the endgame counts, and so do detours.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{Break, Continue};

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use super::tree::{BeamPath, BeamTree, Candidate};
use super::width::Pace;

/// Ends with up to so many moves more than the best are handed on, as the next step may suit them better.
const SLACK: u32 = 2;
/// The most ways of one length that are tried from one node.
const MOST_WAYS: usize = 256;

/// A node from which the goal is so many moves away, at this cost in all.
#[derive(Clone, Copy)]
struct Gate {
    node: Candidate,
    moves: u32,
    total: u32,
}

pub(super) struct BeamEnds<'m, A> {
    /// By their cost.
    paths: BTreeMap<u32, Vec<BeamPath<'m>>>,
    accepted: A,
    /// How many are needed, and how many are wanted if there is time.
    needed: usize,
    wanted: usize,
    /// The cost of the cheapest move.
    unit: u32,
    /// Those that gave an end.
    gates: Vec<Gate>,
}

impl<'m, A: FnMut(&BeamPath) -> bool> BeamEnds<'m, A> {
    pub(super) fn new(tree: &BeamTree, [needed, wanted]: [usize; 2], accepted: A) -> Self {
        let costs = tree.moves[..tree.search.tables.moves].iter().map(|turn| turn.cost);
        let unit = costs.min().unwrap_or(1);
        Self { paths: BTreeMap::new(), accepted, needed, wanted, unit, gates: Vec::new() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.paths.is_empty()
    }

    fn count_up_to(&self, cost: u32) -> usize {
        self.paths.range(..=cost).map(|(_, paths)| paths.len()).sum()
    }

    /// Whether ends that cost `total` or more are of no use.
    fn scorns(&self, total: u32) -> bool {
        self.paths.keys().next().is_some_and(|least| total > least + SLACK * self.unit)
            || self.count_up_to(total) >= self.wanted
    }

    /// Whether the beam can stop, now that it has passed the nodes of this cost.
    pub(super) fn suffice(&self, cost: u32, radius: u32, pace: &Pace) -> bool {
        // Whatever is not near yet will cost this much.
        self.scorns(cost + (radius + 1) * self.unit) || !self.is_empty() && pace.is_past(1.0)
    }

    fn is_over(&self, total: u32, pace: &Pace) -> bool {
        self.scorns(total) || self.count_up_to(u32::MAX) >= self.needed && pace.is_past(1.0)
    }

    /// Takes from the `candidates` of one cost those that are at the goal, or lead there through the endgame.
    pub(super) fn gather(
        &mut self,
        tree: &BeamTree<'_, 'm>,
        (cost, candidates): (u32, &mut Vec<Candidate>),
        pace: &Pace,
    ) {
        let arrivals = candidates.extract_if(.., |it| it.score() == 0).map(|it| (0, it));
        let (arrivals, mut spent) = (arrivals.collect_vec(), FxHashSet::default());
        for (moves, node) in arrivals.into_iter().chain(near(tree, candidates)) {
            let gate = Gate { node, moves, total: cost + moves * self.unit };
            if self.is_over(gate.total, pace) {
                break;
            } else if self.follow(tree, gate) && moves > 0 {
                self.gates.push(gate);
                spent.insert(node.hash());
            }
        }
        if !spent.is_empty() {
            candidates.retain(|it| !spent.contains(&it.hash()));
        }
    }

    /// Keeps the ways from a gate, and tells whether any was accepted.
    fn follow(&mut self, tree: &BeamTree<'_, 'm>, Gate { node, moves, total }: Gate) -> bool {
        let (mut has_end, mut tries) = (false, 0);
        let mut keep = |rest: &[usize]| {
            let end = tree.path(node, rest);
            if (self.accepted)(&end) {
                has_end = true;
                self.paths.entry(end.cost).or_default().push(end);
            }
            tries += 1;
            if tries == MOST_WAYS || self.scorns(total) { Break(()) } else { Continue(()) }
        };
        _ = match tree.search.endgame.as_ref().filter(|_| moves > 0) {
            None => keep(&[]),
            Some(endgame) => {
                let mut state = Vec::new();
                tree.state(node, &mut state);
                endgame.ways(&tree.search.tables, (&state, moves), &mut Vec::new(), &mut keep)
            }
        };
        has_end
    }

    /// All of them, cheapest first, with as many detours as are wanted.
    pub(super) fn finish(mut self, tree: &BeamTree<'_, 'm>, pace: &Pace) -> Vec<BeamPath<'m>> {
        let detours = iproduct!(1..=SLACK, std::mem::take(&mut self.gates)).map(|(more, gate)| {
            Gate { moves: gate.moves + more, total: gate.total + more * self.unit, ..gate }
        });
        for gate in detours.sorted_by_key(|gate| gate.total) {
            if self.is_over(gate.total, pace) {
                break;
            }
            self.follow(tree, gate);
        }
        self.paths.into_values().flatten().collect()
    }
}

/// Those that seem to be in the endgame, with their distances, nearest first.
fn near(tree: &BeamTree, candidates: &[Candidate]) -> Vec<(u32, Candidate)> {
    let Some(endgame) = &tree.search.endgame else { return Vec::new() };
    let most = tree.search.tables.most(endgame.radius());
    let hopeful = candidates.iter().copied().filter(|it| it.score() <= most).collect_vec();
    let near = hopeful.iter().enumerate().filter_map(|(at, &candidate)| {
        endgame.prefetch(hopeful.get(at + 16).map_or(0, |it| it.hash()));
        Some((endgame.distance(candidate.hash()).filter(|&it| it > 0)?, candidate))
    });
    near.sorted_by_key(|&(distance, _)| distance).collect()
}
