//! The ways in which people solve the cube. Each is a file in `methods/`, run by the core's chain solver.
//!
//! A method speaks of places in the hand, such as the bottom front edge, and its moves may shift the
//! centres. So an element here is any way of laying out the pieces, and not only a [`Cube`].

mod algorithms;
mod commutator;
mod definition;
mod format;
mod grip;
mod lesson;
mod pieces;
mod rotations;
mod rule;
mod sheet;

use std::sync::Arc;

use itertools::Itertools;
use permgroup::chain::ChainSolver;
use permgroup::store::{Lazy, Store};
use permgroup::{Control, Error, Perm};

pub use algorithms::{AlgorithmSet, SolvedCase};
pub use definition::CustomMethod;
pub use grip::Cross;
pub(super) use rule::key;

use self::definition::Course;
use self::lesson::Run;
use super::{Solution, SolveError};
use crate::{Cube, Metric};

/// The most that a method's tables take. Those that are built in need a fraction of it.
const MEMORY: u64 = 200 << 20;
/// An opening is searched sooner than all its cosets are tabled, and this leaves no room for that.
const OPENING_MEMORY: u64 = 24 << 20;

pub(super) const BEGINNER: &str = include_str!("methods/beginner.ron");
pub(super) const CFOP: &str = include_str!("methods/cfop.ron");
pub(super) const PETRUS: &str = include_str!("methods/petrus.ron");
pub(super) const ROUX: &str = include_str!("methods/roux.ron");
pub(super) const HEISE: &str = include_str!("methods/heise.ron");
pub(super) const CORNERS_FIRST: &str = include_str!("methods/corners-first.ron");

/// A method, as far as it is to be followed, with its tables.
#[derive(Debug)]
pub(super) struct Human {
    method: Arc<Course>,
    /// The last stage, and how many of its parts.
    until: (usize, usize),
    memory: u64,
    store: Store,
    tables: Lazy<ChainSolver>,
}

impl Human {
    pub(super) fn new(
        CustomMethod(method): CustomMethod,
        until: Option<&str>,
        memory: u64,
        store: Store,
    ) -> Result<Human, SolveError> {
        let (course, until) = match until {
            None => (&method.main, (method.main.stages.len() - 1, usize::MAX)),
            Some(name) => method.find(name)?,
        };
        let most = if Arc::ptr_eq(course, &method.main) { MEMORY } else { OPENING_MEMORY };
        let (method, memory) = (course.clone(), memory.min(most));
        Ok(Human { method, until, memory, store, tables: Lazy::new() })
    }

    pub(super) fn tables(&self, control: &Control) -> Result<&ChainSolver, SolveError> {
        let chain = || self.method.chain.first(self.until.0 + 1);
        let tables = self.tables.get_or_make(|| {
            ChainSolver::stored(chain(), self.memory, (&self.store, "method"), control)
        });
        tables.map_err(|error| match error {
            // With less than the usual memory, a step cannot list its cases.
            Error::StepTooLong(_) if self.memory < MEMORY && self.memory != OPENING_MEMORY => {
                SolveError::Options(
                    "this method's tables need more memory; none takes over 200 MiB",
                )
            }
            Error::StepTooLong(step) => {
                SolveError::StageTooLong(self.method.stages[step - 1].name.clone())
            }
            error => error.into(),
        })
    }

    /// Up to `count` ways to take a run through the first `parts` parts of a stage.
    fn options<'a>(
        &'a self,
        tables: &ChainSolver,
        run: &Run<'a>,
        stage: usize,
        parts: usize,
        count: usize,
        control: &Control,
    ) -> Vec<Run<'a>> {
        let (method, rule) = (&self.method, &self.method.stages[stage]);
        let options = |element: &Perm, count| {
            let options = tables.options(stage, element, parts, count, control);
            options.into_iter().map(|legs| run.then(rule, &legs))
        };
        let is_last = stage + 1 == method.stages.len();
        if is_last
            && method.relabellings.is_some()
            && let Some(action) = commutator::solving(&run.element)
        {
            return vec![run.then_only(Some(action))];
        }
        if let Some(relabellings) = method.relabellings_of(stage) {
            if rule.whole.goal.is_met(&run.element) || commutator::solving(&run.element).is_some() {
                return vec![run.then_only(None)];
            }
            let runs = relabellings.iter().flat_map(|labels| options(&(labels * &run.element), 1));
            let skeletons = runs.filter_map(|run| {
                let rest = if run.element.is_identity() {
                    0
                } else {
                    commutator::solving(&run.element)?.cost
                };
                Some((run.cost() + rest, run))
            });
            let best =
                skeletons.sorted_by_cached_key(|(cost, _)| *cost).take(count).map(|(_, run)| run);
            if let best @ [_, ..] = &best.collect_vec()[..] {
                return best.to_vec();
            }
        }
        options(&run.element, count).collect()
    }

    /// Up to `count` solves, which differ in the last stage. `start` is the cube as its owner sees it,
    /// which is `cube` unless there is a target.
    pub(super) fn solve(
        &self,
        [start, cube]: [&Cube; 2],
        cross: Cross,
        count: usize,
        metric: Metric,
        control: &Control,
    ) -> Result<Vec<Solution>, SolveError> {
        let (tables, (last, last_parts)) = (self.tables(control)?, self.until);
        let (grips, next) = grip::best(&self.method, cube, cross);
        let mut runs = grips.iter().map(|grip| Run::new(grip, cube)).collect_vec();
        for stage in 0..=last {
            let (parts, count) = if stage == last { (last_parts, count) } else { (usize::MAX, 1) };
            let longer =
                runs.iter().flat_map(|run| self.options(tables, run, stage, parts, count, control));
            runs = longer.collect();
            // The first stage that has work to do settles how the cube is held.
            if stage >= next.min(last) {
                runs.sort_by_cached_key(Run::cost);
                runs.truncate(count);
            }
            if runs.is_empty() {
                control.proceed()?;
                return Err(SolveError::Stuck(self.method.stages[stage].name.clone()));
            }
        }
        let owners = cube.perm() * &start.perm().inverse();
        let lessons = runs.iter().map(|run| lesson::write(&self.method, cube, run, &owners));
        let solutions = lessons.map(|stages| Some(Solution::new(stages?, metric)));
        let solutions: Vec<Solution> =
            solutions.collect::<Option<_>>().ok_or(SolveError::Replay)?;
        let different = solutions.into_iter().unique_by(|solution| solution.moves().clone());
        Ok(different.sorted_by_cached_key(Solution::length).collect())
    }
}
