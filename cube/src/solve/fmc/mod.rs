//! Fewest moves as competitors find them: Thistlethwaite's chain on any axes, with switches to the inverse
//! scramble (NISS).
//!
//! The steps are edge orientation (EO), domino reduction (DR), half-turn reduction (HTR) and a finish by
//! half turns. All short EOs are listed once. Then come the DRs that they allow, by their total length,
//! and each is finished only as far as it could beat the best solve so far.

mod attempt;
mod chain;
mod skeleton;
mod status;

use std::cell::Cell;
use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow::{self, Break, Continue};

use itertools::Itertools;
use permgroup::Control;

pub use skeleton::{FinishedSkeleton, InsertedAlgorithm, Skeleton};
pub use status::{Left, ReducedAxes};

use self::attempt::{Attempt, Continuations, NissSide};
use self::chain::{AXES, REDUCTIONS, ReductionTable};
use super::{Solution, SolveError, SolverBuilder, human};
use crate::{Cube, Metric, Moves, Turn};

const EO: usize = 0;
const DR: usize = 1;
const FINISH: usize = REDUCTIONS.len() - 1;

/// DRs are sought from each EO of up to this many moves, or of one more than the shortest.
const SHORT_EO: usize = 5;
/// No step is tried with more moves than this. Each can be done in 15.
const LONGEST_STEP: usize = 20;
/// The cosets to look at for a cube when no time is given. A count, unlike a clock, repeats itself.
const USUAL_WORK: u64 = 10_000_000;
/// The cosets to look at for one DR, before longer HTRs are given up for the next DR.
const WORK_FOR_A_DR: u64 = 20_000;
/// The cosets between two looks at the clock.
const WORK_FOR_A_TICK: u64 = 2000;

/// The number of the last step that the options ask for.
pub(super) fn last_step(options: &SolverBuilder) -> Result<usize, SolveError> {
    let Some(name) = &options.until else { return Ok(FINISH) };
    let is_called = |step: &chain::Reduction| {
        step.aliases.iter().chain([&step.name]).any(|it| human::key(it) == human::key(name))
    };
    REDUCTIONS.iter().position(is_called).ok_or_else(|| SolveError::NoSuchStage {
        name: name.clone(),
        stages: REDUCTIONS.iter().map(|step| step.name.into()).collect(),
    })
}

/// Up to `count` solves, or options for the last step that is asked for, shortest first.
pub(super) fn solve(
    cube: &Cube,
    count: usize,
    metric: Metric,
    options: &SolverBuilder,
) -> Result<Vec<Solution>, SolveError> {
    let (last, tables) = (last_step(options)?, chain::tables(&options.control)?);
    // The user's own steps are kept: only the axes on which the cube is furthest along are tried.
    let furthest = AXES.iter().max_set_by_key(|axes| axes.progress(cube.perm()));
    let starts = furthest.iter().map(|axes| Attempt::new(axes, cube.perm())).collect_vec();
    let work = Cell::new(0);
    let mut search = FewestMoves {
        tables,
        last,
        done: furthest[0].progress(cube.perm()),
        count,
        enough: options.max_length.filter(|_| metric == Metric::Htm),
        stop: &options.control,
        clock: options.time.map(|time| Control::new().within(time)),
        work: &work,
        next_tick: 0,
        best: BTreeMap::new(),
        seen: HashSet::new(),
    };
    _ = search.run(&starts);
    if search.best.is_empty() {
        return Err(permgroup::Error::Stopped.into());
    }
    let solutions = search.best.values().map(|attempt| {
        let [normal, inverse] = NissSide::BOTH.map(|on| attempt.moves(on));
        let reached = &(&inverse.inverse().perm() * cube.perm()) * &normal.perm();
        let arrives = AXES.iter().any(|axes| axes.progress(&reached) > last);
        arrives.then(|| Solution::new(attempt.stages(last), metric)).ok_or(SolveError::Replay)
    });
    solutions
        .process_results(|solutions| solutions.sorted_by_cached_key(Solution::length).collect())
}

struct FewestMoves<'a> {
    tables: &'a [ReductionTable],
    last: usize,
    /// The steps that the cube has behind it.
    done: usize,
    count: usize,
    /// A length that ends the search.
    enough: Option<usize>,
    stop: &'a Control,
    clock: Option<Control>,
    work: &'a Cell<u64>,
    next_tick: u64,
    /// By length, and then in the order they were found.
    best: BTreeMap<(usize, usize), Attempt>,
    seen: HashSet<[Vec<Turn>; 2]>,
}

impl<'a> FewestMoves<'a> {
    fn run(&mut self, starts: &[Attempt]) -> ControlFlow<()> {
        if self.done > self.last {
            return self.offer(starts[0].clone());
        }
        let mut eos: Vec<Attempt> = Vec::new();
        for length in 0..=LONGEST_STEP {
            let is_long = eos.first().is_some_and(|first| length > SHORT_EO.max(first.len() + 1));
            if is_long || length >= self.bound() {
                break;
            }
            for start in starts {
                let options = self.options(start, EO);
                let mut visit = |eo| match self.last {
                    EO => self.offer(eo),
                    _ => {
                        eos.push(eo);
                        Continue(())
                    }
                };
                options.unswitched(length, &mut visit)?;
                options.switched(length, &mut visit)?;
            }
        }
        let drs = eos.iter().map(|eo| (eo.len(), self.options(eo, DR))).collect_vec();
        for total in 0..=LONGEST_STEP {
            for (spent, options) in drs.iter().filter(|(spent, _)| *spent <= total) {
                if total >= self.bound() {
                    return Continue(());
                }
                self.tick()?;
                options.unswitched(total - spent, &mut |dr| self.go_on(dr, DR + 1))?;
            }
        }
        Continue(())
    }

    /// Any way from a DR to the end can be read on the normal scramble, so only a list of HTRs needs both.
    fn options<'b>(&self, attempt: &'b Attempt, step: usize) -> Continuations<'b>
    where
        'a: 'b,
    {
        let scrambles = if step > DR && self.last == FINISH { 1 } else { 2 };
        Continuations::new(attempt, step, self.tables, &NissSide::BOTH[..scrambles], self.work)
    }

    /// Tries the steps from `step` on, each shortest first.
    fn go_on(&mut self, attempt: Attempt, step: usize) -> ControlFlow<()> {
        if step > self.last {
            return self.offer(attempt);
        }
        self.tick()?;
        let (options, begun) = (self.options(&attempt, step), self.work.get());
        for length in options.distance()..=LONGEST_STEP {
            let is_dear = self.done <= DR && self.work.get() - begun > WORK_FOR_A_DR;
            if attempt.len() + length >= self.bound() || is_dear {
                break;
            }
            options.unswitched(length, &mut |longer| self.go_on(longer, step + 1))?;
        }
        Continue(())
    }

    /// Only attempts of fewer moves are still wanted.
    fn bound(&self) -> usize {
        let worst = self.best.keys().next_back().filter(|_| self.best.len() == self.count);
        worst.map_or(usize::MAX, |&(length, _)| length)
    }

    fn offer(&mut self, attempt: Attempt) -> ControlFlow<()> {
        let [normal, inverse] = NissSide::BOTH.map(|on| attempt.moves(on));
        let parts = match self.last {
            FINISH => [normal.then(&inverse.inverse()).merged(), Moves::default()],
            _ => [normal, inverse],
        };
        let length = parts.iter().map(Moves::len).sum();
        if length < self.bound()
            && (self.last == FINISH || attempt.ends_clockwise())
            && self.seen.insert(parts.each_ref().map(in_order))
        {
            self.best.insert((length, self.seen.len()), attempt);
            if self.best.len() > self.count {
                self.best.pop_last();
            }
        }
        if self.enough.is_some_and(|most| self.bound() <= most) { Break(()) } else { self.tick() }
    }

    /// Breaks once the time or the work is used up, but not before there is an answer.
    fn tick(&mut self) -> ControlFlow<()> {
        let work = self.work.get();
        if work < self.next_tick {
            return Continue(());
        }
        self.next_tick = work + WORK_FOR_A_TICK;
        let is_used_up = match &self.clock {
            Some(clock) => clock.stopped(),
            None => work > USUAL_WORK + WORK_FOR_A_TICK * self.count as u64,
        };
        if self.stop.stopped() || is_used_up && !self.best.is_empty() {
            Break(())
        } else {
            Continue(())
        }
    }
}

/// The turns, with those of opposite faces in one order.
fn in_order(moves: &Moves) -> Vec<Turn> {
    let mut turns = moves.steps().map(|step| step.turn).collect_vec();
    turns.chunk_by_mut(|a, b| a.face().axis() == b.face().axis()).for_each(<[Turn]>::sort);
    turns
}
