//! Many paths down a chain at once. Each step hands its ends to the next, which goes on with whichever
//! serve it best.

use itertools::Itertools;
use web_time::Instant;

use super::solver::StepTables;
use super::{ChainSolver, Move};
use crate::search::beam::{BeamPath, BeamWidth};
use crate::{Control, Error, Perm};

impl ChainSolver {
    /// Ways from any of `starts` to the chain's end, cheapest first. There are none if the search gave
    /// up, which it never does on a member of a derived chain. A chain with no goal of its own hands on as many
    /// as a step does.
    #[doc(hidden)]
    pub fn search(
        &self,
        starts: &[Perm],
        effort: BeamWidth,
        control: &Control,
    ) -> Result<Vec<Vec<&Move>>, Error> {
        let is_solved = |path: &BeamPath| self.chain.end.holds(&path.element);
        let (mut paths, mut ends) = (starts.iter().map(BeamPath::at).collect_vec(), Vec::new());
        let clock = Instant::now();
        for step in 0..=self.steps.len() {
            // A goal that asks for less than the chain gives may be met before its end.
            if step == self.steps.len() || !self.chain.end.is_open() {
                ends.extend(paths.iter().filter(|path| is_solved(path)).cloned());
            }
            let left = effort.time.map(|time| time.saturating_sub(clock.elapsed()));
            let effort = effort.filling(left.map(|left| left.mul_f64(self.share(step))));
            paths = match self.steps.get(step).filter(|_| ends.len() < effort.count) {
                None => break,
                Some(StepTables::BeamSearch(steering)) => {
                    self.steer(step, steering, &paths, effort, control)?
                }
                Some(_) => self.extend(step, &paths, effort, control)?,
            };
        }
        let ways = ends.into_iter().sorted_by_key(|path| path.cost).map(|path| path.moves);
        let spelled = |way: &Vec<&Move>| {
            way.iter().map(|turn| (turn.spelling.clone(), turn.power)).collect_vec()
        };
        Ok(match self.chain.end.is_open() {
            true => ways.collect(),
            false => ways.unique_by(spelled).take(effort.count).collect(),
        })
    }

    /// The part of the time that is left which a step gets.
    fn share(&self, step: usize) -> f64 {
        let weight = |tables: &StepTables| match tables {
            StepTables::BeamSearch(search) => search.difficulty(),
            StepTables::Cosets(_) | StepTables::PartSolver(_) => 1.0,
        };
        let weights = self.steps[step..].iter().map(weight);
        weights.clone().next().map_or(0.0, |own| own / weights.sum::<f64>())
    }

    /// The step, counted from 0, that one of its moves belongs to.
    #[doc(hidden)]
    pub fn step_of(&self, turn: &Move) -> usize {
        let holds =
            |link: &super::ChainLink| link.moves.as_ptr_range().contains(&std::ptr::from_ref(turn));
        self.chain.links.iter().position(holds).unwrap_or(0)
    }

    /// Takes each path through a step that knows its best ways.
    fn extend<'a>(
        &'a self,
        step: usize,
        paths: &[BeamPath<'a>],
        effort: BeamWidth,
        control: &Control,
    ) -> Result<Vec<BeamPath<'a>>, Error> {
        let longer = paths.iter().flat_map(|path| {
            let ways = self.options(step, &path.element, usize::MAX, effort.count, control);
            ways.into_iter().map(|legs| path.then(legs.into_iter().flat_map(|leg| leg.moves)))
        });
        let longer = longer.sorted_by_key(|path| path.cost).take(effort.width.max(effort.count));
        control.proceed().map(|()| longer.collect())
    }
}
