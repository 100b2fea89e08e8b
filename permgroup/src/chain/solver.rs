//! Solving by a chain: a table for each step, walked in turn.

use rayon::prelude::*;

use super::{Chain, Move};
use crate::{Control, CosetTable, Error, Group, Perm};

/// A [`Chain`] with the tables of its steps. See there for an example.
#[derive(Debug)]
pub struct ChainSolver {
    chain: Chain,
    tables: Vec<CosetTable>,
}

impl ChainSolver {
    /// Builds the tables, in at most `memory` bytes together.
    pub fn new(chain: Chain, memory: u64, control: &Control) -> Result<Self, Error> {
        let trivial = Group::new([]);
        let subgroups: Vec<&Group> = chain.groups().skip(1).chain([&trivial]).collect();
        let moves: Vec<Vec<Perm>> = chain
            .steps
            .iter()
            .map(|step| step.moves.iter().map(|turn| turn.perm.clone()).collect())
            .collect();
        let plans = moves
            .par_iter()
            .zip(subgroups)
            .map(|(moves, subgroup)| CosetTable::plan(moves, subgroup));
        let plans: Vec<_> = plans.collect::<Result<_, _>>()?;
        let needed = plans.iter().fold(0u64, |needed, plan| needed.saturating_add(plan.bytes()));
        let spare =
            memory.checked_sub(needed).ok_or(Error::OutOfMemory { needed, allowed: memory })?
                / plans.len().max(1) as u64;
        let tables = plans.into_par_iter().map(|plan| {
            let share = plan.bytes() + spare;
            CosetTable::build(plan, share, control)
        });
        let tables = tables.collect::<Result<_, _>>()?;
        Ok(Self { chain, tables })
    }

    /// The table of each step.
    pub fn tables(&self) -> &[CosetTable] {
        &self.tables
    }

    /// For each step, the fewest of its moves that lead on into the next group. Their product undoes
    /// `element`. `None` if that is not in the chain's first group.
    pub fn solve(&self, element: &Perm) -> Option<Vec<Vec<&Move>>> {
        let mut element = element.clone();
        let mut stages = Vec::with_capacity(self.tables.len());
        for (step, table) in self.chain.steps.iter().zip(&self.tables) {
            let mut stage = Vec::with_capacity(table.spheres().len());
            stage.extend(table.way_home(table.locate(&element)?).map(|turn| &step.moves[turn]));
            element = Perm::product(
                std::iter::once(&element).chain(stage.iter().map(|turn| turn.perm())),
            );
            stages.push(stage);
        }
        element.is_identity().then_some(stages)
    }
}
