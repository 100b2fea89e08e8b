//! The searches for short solutions, each made when it is first needed.

use itertools::Itertools;
use permgroup::chain::{BeamWidth, Chain, ChainSolver, Goal, Move, ShortSearch, ViewedStep};
use permgroup::{Control, Error, Perm};

use super::plan::{self, MOST_PATHS, Sizes};
use super::{Solver, SolverBuilder};
use crate::puzzle::error::Result;

const USUAL_PATHS: usize = 1000;

impl Solver {
    pub(super) fn paths(&self) -> usize {
        self.options.paths.or(self.model().definition.paths).unwrap_or(USUAL_PATHS).min(MOST_PATHS)
    }

    pub(super) fn table_name(&self) -> String {
        format!("puzzle-{}", self.options.puzzle.name())
    }

    /// `None` for tables that do not fit the memory.
    pub(super) fn if_they_fit(
        &self,
        steps: Vec<ViewedStep>,
        goal: Goal,
    ) -> Result<Option<ChainSolver>> {
        let SolverBuilder { memory, store, control, .. } = &self.options;
        let mut turns = self.turns.priced();
        turns.extend(self.model().rotations.iter().map(|rotation| (rotation.clone(), 0)));
        match ChainSolver::stored(
            Chain::of_views(&turns, steps, goal),
            *memory,
            (store, &self.table_name()),
            control,
        ) {
            Err(Error::OutOfMemory { .. }) => Ok(None),
            other => Ok(Some(other?)),
        }
    }

    /// The turns of each step of some ways down a chain, which all start with `lead`.
    pub(super) fn by_chain(
        &self,
        chain: &ChainSolver,
        starts: &[Perm],
        lead: &[usize],
        width: BeamWidth,
        control: &Control,
    ) -> Result<Vec<Vec<Vec<usize>>>> {
        let starts = starts.iter().map(|start| self.turns.set.apply(start, lead)).collect_vec();
        let stages = |way: &Vec<&Move>| {
            self.stages(lead, way.iter().map(|turn| (chain.step_of(turn), turn.perm())))
        };
        Ok(chain.search(&starts, width, control)?.iter().filter_map(stages).collect())
    }

    /// The turns of each step, for moves that come with their steps and may hold the puzzle anew.
    pub(super) fn stages<'a>(
        &self,
        lead: &[usize],
        way: impl Iterator<Item = (usize, &'a Perm)>,
    ) -> Option<Vec<Vec<usize>>> {
        let (mut stages, mut held) = (vec![lead.to_vec()], Perm::identity(0));
        for (step, turn) in way {
            stages.resize(stages.len().max(step + 1), Vec::new());
            stages[step].extend(self.spell(turn, &mut held)?);
        }
        Some(stages)
    }

    /// One step straight at the goal. Before a chain it only looks for short ways, and so is kept small.
    /// Comes with the beam to use there, in place of one of so many paths.
    pub(super) fn direct(&self) -> Result<Option<(&ChainSolver, impl Fn(usize) -> BeamWidth)>> {
        let is_small = self.reach().patterns().bits() > 100
            || (self.has_chain() && self.options.goal.is_none());
        let moves = self.turns.set.perms().len();
        let make = || {
            let table = ((1 << 28) / moves.max(16) as u64).min(self.options.memory / 32);
            let sizes = if is_small {
                Sizes { view: 600, table: 1 << 14 }
            } else {
                Sizes { view: table.isqrt(), table }
            };
            let tables =
                plan::guides(&self.model().pieces, &self.turns.group, &self.colours, sizes);
            self.if_they_fit(vec![ViewedStep::new((0..moves).collect(), tables)], self.goal.clone())
        };
        let width = move |paths: usize| match is_small {
            true => BeamWidth::new(64).patience(2),
            false => BeamWidth::new(paths * 64 / moves.max(16)).patience(20),
        };
        Ok(self.direct.get_or_make(make)?.as_ref().map(|chain| (chain, width)))
    }

    /// Makes those that a random position needs.
    pub(super) fn chains(&self) -> Result<()> {
        self.direct()?;
        if self.stated()?.is_none() {
            self.derived()?;
        }
        Ok(())
    }

    /// What is found from the moves alone.
    pub(super) fn derived(&self) -> Result<&ShortSearch> {
        let SolverBuilder { memory, store, control, .. } = &self.options;
        let make = || {
            ShortSearch::new(
                self.turns.set.clone(),
                &self.goal,
                *memory,
                (store, &self.table_name()),
                control,
            )
        };
        Ok(self.derived.get_or_make(make)?)
    }
}
