//! Short solutions from the generators alone. No one method wins on all puzzles, so each has a trial, and
//! the time then goes to the one that did best.

use std::sync::Arc;
use std::time::Duration;

use itertools::{Itertools, chain};
use rayon::prelude::*;
use web_time::Instant;

use super::skeleton::SkeletonSolver;
use super::{BeamWidth, Chain, ChainSolver};
use crate::moves::{Goal, MoveSet};
use crate::scatter::Draws;
use crate::search::InsertionSearch;
use crate::search::gaps::{GapSearch, Penalties};
use crate::search::insertion::{Annealing, Schedule};
use crate::store::{MemoryBudget, Store};
use crate::{Control, Error, Perm};

/// A derived chain seldom beats insertions on a puzzle with more bits of positions, unless 3-cycles are long.
const CHAIN_BITS: f32 = 130.0;
const DEAR_CYCLE: f32 = 60.0;
/// The most points of a puzzle that counts as small.
const SMALL: usize = 64;
/// The scores that beams try: for rows, for rings, and for both.
const SCORES: [Penalties; 3] = [
    Penalties { gap: 1, misplaced: 0, distance: 0 },
    Penalties { gap: 0, misplaced: 16, distance: 1 },
    Penalties { gap: 16, misplaced: 32, distance: 1 },
];
/// The effort of the last run when there is no deadline, and the most of any run. A trial's is 1.
const USUAL_EFFORT: f64 = 16.0;
const MOST_EFFORT: f64 = 2000.0;
/// What an effort of 1 is.
const WIDTH: f64 = 64.0;
const SWEEPS: f64 = 40.0;
/// Past this, more runs of annealing gain more than longer ones.
const MOST_SWEEPS: f64 = 40_000.0;

#[derive(Clone, Copy, Debug)]
enum Approach {
    Chain,
    Insertions,
    Beam(Penalties),
}

/// What an approach has given, and how long a unit of effort takes it.
struct Trial {
    approach: Approach,
    cost: u32,
    pace: Duration,
}

/// Solves any puzzle that has no blocked moves, by whichever does best: a derived chain of stabilisers, a
/// beam search by gaps, or annealing with [insertions](InsertionSearch).
///
/// ```
/// use permgroup::chain::{Goal, ShortSearch};
/// use permgroup::moves::MoveSet;
/// use permgroup::{Control, Group, Perm, store::Store};
///
/// let pancakes: Group = "pancake:12".parse()?;
/// let moves = MoveSet::new(pancakes.generators().iter().map(|flip| (flip.clone(), 1)));
/// let (goal, control) = (Goal::fixing(&Vec::from_iter(0..12)), Control::new());
/// let search = ShortSearch::new(moves.clone(), &goal, 1 << 26, (&Store::in_memory(), ""), &control)?;
/// let stack: Perm = "(1,7,3,11)(2,12)(4,9,6)".parse()?;
/// let solution = &search.solve(&stack, 1, &control)?[0];
/// assert!(moves.solves(&stack, solution, &goal) && solution.len() <= 14);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct ShortSearch {
    moves: Arc<MoveSet>,
    goal: Goal,
    /// With the move set's number for each of its moves.
    chain: Option<(ChainSolver, Vec<usize>)>,
    insertions: Option<(Annealing, SkeletonSolver)>,
    gaps: Option<GapSearch>,
}

impl ShortSearch {
    /// Makes the tables, in at most `memory` bytes and some tens of megabytes. The larger are kept in the
    /// store, in files that start with the name. The cheapest moves must generate all, and include their
    /// inverses.
    pub fn new(
        moves: impl Into<Arc<MoveSet>>,
        goal: &Goal,
        memory: u64,
        stored: (&Store, &str),
        control: &Control,
    ) -> Result<Self, Error> {
        let (moves, budget) =
            (moves.into(), MemoryBudget::new(memory / 2, stored.0, stored.1, control));
        let annealing =
            InsertionSearch::new(moves.clone(), goal, control).ok().and_then(Annealing::new);
        let insertions = annealing.and_then(|annealing| {
            let (moves, goal) = annealing.tangle();
            Some((annealing, SkeletonSolver::new(moves, goal, &budget).ok()?))
        });
        control.proceed()?;
        let chain = || {
            let unit = moves.unit();
            let turns = moves.costs.iter().positions(|&cost| cost == unit).collect_vec();
            let singles = turns.iter().map(|&turn| (moves.perms[turn].clone(), 1)).collect_vec();
            let chain = Chain::derived(&singles, goal.clone(), memory, stored, control)?;
            Ok::<_, Error>((ChainSolver::stored(chain, memory, stored, control)?, turns))
        };
        let is_small = insertions.as_ref().is_none_or(|(annealing, _)| {
            let is_dear = annealing.cycle_length() > DEAR_CYCLE && moves.degree() <= 2 * SMALL;
            is_dear || annealing.bits() <= CHAIN_BITS
        });
        let chain = is_small.then(chain).transpose()?;
        Ok(Self {
            gaps: GapSearch::new(&moves, goal),
            moves,
            goal: goal.clone(),
            chain,
            insertions,
        })
    }

    /// Whether an element must be a product of the moves. If not, only its colours count, and the order of
    /// the group, which can take long to find, is never needed.
    pub fn needs_members(&self) -> bool {
        self.chain.is_some()
    }

    /// Up to `count` solutions, cheapest first, and none if the goal is out of reach. It goes on until the
    /// deadline of `control`, and past that for a first solution. With no deadline the work is fixed, and so is
    /// the answer.
    pub fn solve(
        &self,
        element: &Perm,
        count: usize,
        control: &Control,
    ) -> Result<Vec<Vec<usize>>, Error> {
        let (patient, mut ways) = (control.without_deadline(), Vec::new());
        let skeleton = match self.skeleton(element, Vec::new(), &patient)? {
            None if self.chain.is_none() => return Ok(Vec::new()),
            skeleton => skeleton,
        };
        let mut seeds = 0..;
        let mut run = |trial: &mut Trial, effort: f64, control: &Control| {
            let (clock, seed) = (Instant::now(), seeds.next().unwrap_or_default());
            let time =
                control.time_left().filter(|_| effort > 1.0).map(|_| trial.pace.mul_f64(effort));
            let found = match trial.approach {
                Approach::Chain => self.by_chain(element, effort as usize, count, seed, control),
                Approach::Insertions => {
                    self.by_insertions(element, skeleton.as_deref(), (effort, time), seed, control)
                }
                Approach::Beam(score) => {
                    self.by_beam(element, score, (effort, time), seed, control)
                }
            };
            trial.pace = clock.elapsed().div_f64(effort).max(Duration::from_micros(10));
            let costs = found.iter().flatten().map(|way| self.moves.cost(way));
            trial.cost = costs.fold(trial.cost, u32::min);
            ways.extend(found?);
            Ok::<_, Error>(ways.len())
        };
        let approaches = chain!(
            self.chain.iter().map(|_| Approach::Chain),
            skeleton.iter().map(|_| Approach::Insertions),
            self.gaps.iter().flat_map(|_| SCORES.map(Approach::Beam)),
        );
        let mut trials = approaches
            .map(|approach| Trial { approach, cost: u32::MAX, pace: Duration::ZERO })
            .collect_vec();
        let mut found = 0;
        for trial in &mut trials {
            match run(trial, 1.0, if found == 0 { &patient } else { control }) {
                Err(error) if found == 0 => return Err(error),
                all => found = all.unwrap_or(found),
            }
        }
        // Insertions can fail on a position that has a solution, and a chain cannot.
        let unaided = self.insertions.as_ref().filter(|_| found == 0 && self.chain.is_none());
        if unaided.is_some_and(|(annealing, _)| !annealing.rules_out(element)) {
            return Err(Error::TooCostly("a solution, or a proof that there is none"));
        }
        // Those near the best have a second trial. On a small puzzle all do, as a wide beam can win there
        // where a narrow one fails.
        let least = trials.iter().map(|trial| u64::from(trial.cost)).min().unwrap_or_default();
        trials.retain(|trial| {
            let is_near = 10 * u64::from(trial.cost) <= 11 * least;
            is_near
                || self.moves.degree() <= SMALL
                || matches!(trial.approach, Approach::Insertions)
        });
        let (time, rivals) = (control.time_left(), trials.len() as u32);
        let within = |time: Duration, trial: &Trial| {
            (0.8 * time.div_duration_f64(trial.pace)).clamp(1.0, MOST_EFFORT)
        };
        for trial in trials.iter_mut().take(if rivals > 1 && found > 0 { usize::MAX } else { 0 }) {
            let share = time.map(|time| time / 4 / rivals);
            let control = share.map_or(control.clone(), |share| control.clone().within(2 * share));
            found = run(
                trial,
                share.map_or(USUAL_EFFORT / 4.0, |share| within(share, trial)),
                &control,
            )
            .unwrap_or(found);
        }
        if let Some(best) = trials.iter_mut().min_by_key(|trial| trial.cost).filter(|_| found > 0) {
            for round in (0..).take_while(|_| !control.stopped()) {
                let effort = match control.time_left() {
                    Some(left) => within(left, best),
                    None if round == 0 => USUAL_EFFORT,
                    None if found < 2 * count && count > 1 && round < 4 * count => 1.0,
                    None => break,
                };
                found = run(best, effort, control).unwrap_or(found);
            }
        }
        let ways = ways
            .into_iter()
            .sorted_by_cached_key(|way| self.moves.cost(way))
            .dedup()
            .take(4 * count - 3);
        let ways = ways.map(|way| self.moves.merged(&way)).unique();
        Ok(ways.sorted_by_cached_key(|way| self.moves.cost(way)).take(count).collect())
    }

    /// `lead`, and then moves that solve what insertions cannot.
    fn skeleton(
        &self,
        element: &Perm,
        lead: Vec<usize>,
        control: &Control,
    ) -> Result<Option<Vec<usize>>, Error> {
        let Some((annealing, skeletons)) = &self.insertions else { return Ok(None) };
        let Some(tangled) = annealing.tangled(&self.moves.apply(element, &lead)) else {
            return Ok(None);
        };
        Ok(skeletons.solve(&tangled, control)?.map(|rest| [lead, rest].concat()))
    }

    fn by_chain(
        &self,
        element: &Perm,
        effort: usize,
        count: usize,
        seed: u64,
        control: &Control,
    ) -> Result<Vec<Vec<usize>>, Error> {
        let Some((chain, turns)) = &self.chain else { return Ok(Vec::new()) };
        // After its widest beam, only other starts can give it more.
        let (mut draws, length) =
            (Draws::new(seed), (seed / 10).checked_ilog(4).map_or(0, |log| log + 1));
        let lead = (0..length).map(|_| *draws.among(turns)).collect_vec();
        let width = BeamWidth::new(8 * effort).count(count);
        let ways = chain.search(&[self.moves.apply(element, &lead)], width, control)?;
        let spelled = |way: Vec<&super::Move>| {
            let rest = way.iter().flat_map(|turn| turn.spelling()).map(|&turn| turns[turn]);
            self.moves.merged(&lead.iter().copied().chain(rest).collect_vec())
        };
        Ok(ways.into_iter().map(spelled).collect())
    }

    fn by_insertions(
        &self,
        element: &Perm,
        skeleton: Option<&[usize]>,
        (effort, time): (f64, Option<Duration>),
        seed: u64,
        control: &Control,
    ) -> Result<Vec<Vec<usize>>, Error> {
        let Some(((annealing, _), skeleton)) = self.insertions.as_ref().zip(skeleton) else {
            return Ok(Vec::new());
        };
        let sweeps = if time.is_some() { MOST_SWEEPS } else { SWEEPS * effort };
        let runs = if time.is_some() { rayon::current_num_threads() as u64 } else { 1 };
        let schedule = Schedule { sweeps: sweeps as u32, time };
        let ways = (0..runs)
            .into_par_iter()
            .map(|run| annealing.solve(element, skeleton, schedule, seed << 16 | run, control));
        let (ways, stops): (Vec<_>, Vec<_>) =
            ways.collect::<Vec<_>>().into_iter().partition_result();
        stops
            .into_iter()
            .next()
            .filter(|_| ways.is_empty())
            .map_or(Ok(ways.into_iter().flatten().collect()), Err)
    }

    /// What a beam leaves undone is done by insertions, if there are any.
    fn by_beam(
        &self,
        element: &Perm,
        score: Penalties,
        (effort, time): (f64, Option<Duration>),
        seed: u64,
        control: &Control,
    ) -> Result<Vec<Vec<usize>>, Error> {
        let Some(gaps) = &self.gaps else { return Ok(Vec::new()) };
        let clock = Instant::now();
        let way = gaps.solve(element, score, (WIDTH * effort) as usize, seed, control)?;
        if self.moves.solves(element, &way, &self.goal) {
            return Ok(vec![way]);
        }
        let skeleton = self.skeleton(element, way, control)?;
        let rest = time.map(|time| time.saturating_sub(clock.elapsed()).max(time / 16));
        self.by_insertions(element, skeleton.as_deref(), (effort, rest), seed, control)
    }
}
