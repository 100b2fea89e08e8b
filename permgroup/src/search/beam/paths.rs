//! Many paths through one step, side by side.
//!
//! Paths are taken up in the order of their cost. Of those with one cost, only the few thousand that
//! the tables put nearest to the goal go on. Ties fall to a hash of the state, so the result does not
//! depend on the threads.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;
use web_time::Instant;

use super::ends::BeamEnds;
use super::tables::{HASH_BITS, moves_left, weight};
use super::tree::{BeamPath, BeamTree, Candidate};
use super::width::Pace;
use super::{BeamSearch, BeamWidth};
use crate::moves::Move;
use crate::simd::prefetch;
use crate::{Control, Error};

/// A beam does not grow past this by itself.
const WIDEST: usize = 1 << 16;
/// Nodes that one thread expands at a time.
const CHUNK: usize = 32;
/// One node in so many is expanded first, to show which scores have no chance.
const SAMPLE: usize = 32;
/// The most of its time that a step spends on looking at starts.
const PLANTING: f64 = 0.2;
/// A layer takes its time as if at least so many were still to come.
const LAST_LAYERS: f32 = 2.5;
/// In each round of so many layers that come no nearer, these are taken at random.
const ROUND: u32 = 16;
const SCATTERING: Range<u32> = 6..9;

pub(crate) struct Beam<'a, 'm> {
    tree: BeamTree<'a, 'm>,
    effort: BeamWidth,
    pace: Pace,
    /// The ranks of recent nodes, by their hashes.
    visits: Vec<u64>,
    /// Candidates by their cost.
    waiting: BTreeMap<u32, Vec<Candidate>>,
}

impl<'a, 'm> Beam<'a, 'm> {
    /// The `starts` come cheapest first. Each has a form for each grip and each renaming, and as many
    /// are looked at as the width repays.
    pub(crate) fn new(
        search: &'a BeamSearch,
        moves: &'m [Move],
        starts: &'a [BeamPath<'m>],
        effort: BeamWidth,
    ) -> Self {
        let pace = Pace::new(effort, search.tables.moves * (search.tables.words() + 1));
        let (mut tree, mut taken) = (BeamTree::new(search, moves, starts), 0);
        let mut waiting = BTreeMap::<_, Vec<_>>::new();
        let is_enough = |taken: usize| match effort.time {
            Some(_) => taken > 0 && pace.is_past(PLANTING),
            None => taken >= 16 * effort.width,
        };
        while !is_enough(taken)
            && let Some(planted) = tree.plant()
        {
            for (cost, found) in planted.into_iter().filter(|(_, found)| !found.is_empty()) {
                taken += found.len();
                waiting.entry(cost).or_default().extend(found);
            }
        }
        Self { tree, effort, pace, visits: Vec::new(), waiting }
    }

    /// Up to `wanted` paths to the goal, cheapest first, that are `accepted`. None costs much more than
    /// the first.
    pub(crate) fn run(
        mut self,
        wanted: usize,
        accepted: impl FnMut(&BeamPath) -> bool,
        control: &Control,
    ) -> Result<Vec<BeamPath<'m>>, Error> {
        let (BeamSearch { tables, endgame, .. }, effort) = (self.tree.search, self.effort);
        let mut ends = BeamEnds::new(&self.tree, [effort.count, wanted], accepted);
        let (mut best, mut stalled, mut setbacks, mut refusals) = (u32::MAX, 0, 0, 0);
        let radius = endgame.as_ref().map_or(0, |endgame| endgame.radius());
        // What is not in the endgame is at least this far, whatever the tables say.
        let floor = weight(radius as f32);
        while let Some((cost, mut candidates)) = self.waiting.pop_first() {
            control.proceed()?;
            let has_arrivals = tables.is_exact && candidates.iter().any(|it| it.score() == 0);
            ends.gather(&self.tree, (cost, &mut candidates), &self.pace);
            if ends.suffice(cost, radius, &self.pace) {
                break;
            }
            let (clock, first) = (Instant::now(), self.tree.nodes.len());
            let Some(score) = candidates.iter().map(|it| it.score()).min() else { continue };
            (best, stalled) =
                if score < best || tables.is_exact { (score, 0) } else { (best, stalled + 1) };
            setbacks += u32::from(stalled > 0);
            // An exact table never stalls, but may show less than the goal asks, and lead home in vain.
            refusals += u32::from(has_arrivals && ends.is_empty());
            if stalled.max(refusals) > effort.patience {
                break;
            }
            // A beam that is stuck in a hollow grows. If it does not spill over, it scatters and comes down again.
            let is_scattering = effort.doublings > 0 && SCATTERING.contains(&(stalled % ROUND));
            let floor = if is_scattering { u64::MAX >> HASH_BITS } else { floor.into() };
            candidates
                .iter_mut()
                .for_each(|it| it.rank = it.rank.max(floor << HASH_BITS | it.hash()));
            let usual =
                self.pace.width(LAST_LAYERS + (moves_left(score) - radius as f32).max(0.0) / 2.0);
            let width = (usual << (setbacks / 2).min(effort.doublings)).min(WIDEST.max(usual));
            self.take_up(&mut candidates, width);

            let layer = Vec::from_iter(first as u32..self.tree.nodes.len() as u32);
            let sample = layer.iter().copied().step_by(SAMPLE).collect_vec();
            let sample = sample.chunks(CHUNK).flat_map(|nodes| self.tree.expand(nodes, u32::MAX));
            let (mut scores, place) =
                (sample.map(Candidate::score).collect_vec(), 2 * width / SAMPLE + 32);
            let limit = if place < scores.len() && !is_scattering {
                *scores.select_nth_unstable(place).1
            } else {
                u32::MAX
            };
            let children = layer
                .par_chunks(CHUNK)
                .map(|nodes| control.proceed().map(|()| self.tree.expand(nodes, limit)));
            let children: Vec<_> = children.collect::<Result<_, _>>()?;
            let more = |child: &Candidate| self.tree.moves[child.turn as usize].cost;
            for run in children.iter().flat_map(|it| it.chunk_by(|a, b| more(a) == more(b))) {
                self.waiting.entry(cost + more(&run[0])).or_default().extend_from_slice(run);
            }
            self.pace.record(layer.len(), clock);
        }
        Ok(ends.finish(&self.tree, &self.pace))
    }

    /// Makes nodes of the best candidates. Some may be states that were seen before, as their paths differ
    /// in what later steps will see.
    fn take_up(&mut self, mut candidates: &mut [Candidate], width: usize) {
        let (tables, first) = (&*self.tree.search.tables, self.tree.nodes.len());
        let nodes = &mut self.tree.nodes;
        let (full, mut repeats) = (first + width, if tables.is_exact { width } else { width / 32 });
        if self.visits.len() < 4 * width {
            self.visits = vec![u64::MAX; (8 * width).max(4096).next_power_of_two()];
            let mask = self.visits.len() - 1;
            nodes.iter().for_each(|node| self.visits[node.rank as usize & mask] = node.rank);
        }
        let mask = self.visits.len() - 1;
        while nodes.len() < full && !candidates.is_empty() {
            let count = candidates.len().min((full - nodes.len()).max(width / 8));
            candidates.select_nth_unstable_by_key(count - 1, |it| it.rank);
            let best;
            (best, candidates) = candidates.split_at_mut(count);
            for (at, &candidate) in best.iter().enumerate() {
                prefetch(&self.visits, best.get(at + 16).map_or(0, |it| it.rank as usize & mask));
                let visit = &mut self.visits[candidate.rank as usize & mask];
                let is_repeat = std::mem::replace(visit, candidate.rank) == candidate.rank;
                if !is_repeat || repeats > 0 {
                    repeats -= usize::from(is_repeat);
                    nodes.push(candidate);
                }
            }
        }
        self.tree.settle(first);
    }
}
