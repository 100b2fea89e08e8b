//! The chain that a definition states. That of a cube may end in a 3×3×3, which the two-phase search solves.

use std::time::Duration;

use itertools::{Itertools, chain};
use permgroup::chain::{BeamWidth, ChainSolver, Goal, Move};
use permgroup::store::TableId;
use permgroup::{Buffer, Control, Perm};

use super::solution::Route;
use super::{Solver, SolverBuilder};
use crate::puzzle::definition::StatedStep;
use crate::puzzle::error::{PuzzleError, Result};
use crate::puzzle::model::Model;
use crate::{Cube, Face, Moves, SolveError, Turn};

#[derive(Debug)]
pub(super) struct StatedChain {
    solver: ChainSolver,
    /// The steps of `solver`, and what solves the 3×3×3 after them.
    steps: usize,
    finish: Option<crate::Solver>,
}

impl Model {
    /// Whether the last step of `chain` is to turn the faces of a cube, with nothing said of how.
    fn ends_in_faces(&self, chain: &[StatedStep]) -> bool {
        let is_plain = |size: usize| {
            let patches = self.canvas.iter().flat_map(|canvas| &canvas.patches);
            size >= 3
                && patches.clone().count() == 6 * size * size
                && patches.clone().all(|it| !it.arrow)
        };
        let turns_faces = |step: &StatedStep| {
            step.moves.split_whitespace().sorted().eq(["B", "D", "F", "L", "R", "U"])
        };
        self.definition.cube.is_some_and(is_plain)
            && chain.last().is_some_and(|it| it.tables.is_empty() && turns_faces(it))
    }

    /// The 3×3×3 that the corners, and the stickers beside them, make.
    fn reduced(&self, position: &Perm) -> Option<Cube> {
        let (size, canvas, pieces) =
            (self.definition.cube?, self.canvas.as_ref()?, position.inverse());
        let colour = |facelet: usize| {
            let [row, column] = [facelet % 9 / 3, facelet % 3].map(|at| [0, 1, size - 1][at]);
            canvas.carried
                [pieces.image(canvas.patches[(facelet / 9 * size + row) * size + column].point)]
        };
        let face =
            |facelet| Face::ALL.into_iter().find(|face| colour(face.centre()) == colour(facelet));
        let stickers: Vec<_> = (0..54).map(face).collect::<Option<_>>()?;
        Cube::from_stickers(stickers.as_array()?).ok()
    }
}

fn failed(error: SolveError) -> PuzzleError {
    match error {
        SolveError::Search(error) => error.into(),
        _ => PuzzleError::Replay,
    }
}

impl Solver {
    /// The definition's chain is for its own moves.
    pub(super) fn has_chain(&self) -> bool {
        self.options.moves.is_none() && !self.model().definition.chain.is_empty()
    }

    /// A file that says that the tables of the large chain have been built.
    fn mark(&self) -> TableId {
        TableId::new(
            &format!("{}-large", self.table_name()),
            format!("{:?}", self.model().definition.large_chain),
            8,
        )
    }

    /// The large chain if there is a clock and its tables are stored, and else the usual one, so that an answer
    /// without a clock does not depend on what is stored. `None` if neither fits the memory.
    pub(super) fn stated(&self) -> Result<Option<&StatedChain>> {
        let SolverBuilder { time, store, .. } = &self.options;
        self.stated
            .get_or_make(|| self.open(time.is_some() && store.holds(&self.mark())))
            .map(Option::as_ref)
    }

    /// Builds the largest tables that the definition's chains can use.
    pub(super) fn build_stated(&self) -> Result<()> {
        let build = |chain: &Option<StatedChain>| {
            chain
                .iter()
                .flat_map(|it| &it.finish)
                .try_for_each(|it| it.build_tables().map(drop).map_err(failed))
        };
        match self.options.time.is_some() || self.model().definition.large_chain.is_empty() {
            true => build(self.stated.get_or_make(|| self.open(true))?),
            false => build(&self.open(true)?),
        }
    }

    fn open(&self, may_be_large: bool) -> Result<Option<StatedChain>> {
        let (definition, SolverBuilder { store, control, .. }) =
            (&self.model().definition, &self.options);
        if !self.has_chain() {
            return Ok(None);
        } else if may_be_large
            && !definition.large_chain.is_empty()
            && let Some(large) = self.fit(&definition.large_chain)?
        {
            store.load_or_build(&self.mark(), control, || Buffer::zeroed(8))?;
            return Ok(Some(large));
        }
        let usual = self.fit(&definition.chain)?;
        if usual.is_none() {
            control.note("the puzzle's chain does not fit the memory; deriving another");
        }
        Ok(usual)
    }

    fn fit(&self, chain: &[StatedStep]) -> Result<Option<StatedChain>> {
        let (model, SolverBuilder { metric, memory, store, control, goal, .. }) =
            (self.model(), &self.options);
        let is_reduced = model.ends_in_faces(chain);
        // A partial goal is met in one way of holding the puzzle only.
        let steps = model.steps(
            chain,
            chain.len() - usize::from(is_reduced),
            &self.turns,
            goal.is_none(),
        )?;
        let (count, goal) =
            (steps.len(), if is_reduced { Goal::default() } else { self.goal.clone() });
        let Some(solver) = self.if_they_fit(steps, goal)? else { return Ok(None) };
        let finish = || {
            let options = crate::Solver::builder().metric(*metric).memory(memory - solver.bytes());
            let finish = options.store(store.clone()).control(control.clone()).build()?;
            self.options.time.map_or(Ok(()), |_| finish.prepare()).map(|()| finish)
        };
        let finish = is_reduced.then(finish).transpose().map_err(failed)?;
        Ok(Some(StatedChain { solver, steps: count, finish }))
    }

    /// Up to `count` routes, which all start with `lead`. There are none if the chain did not lead to the goal.
    pub(super) fn by_stated(
        &self,
        StatedChain { solver, steps, finish }: &StatedChain,
        (starts, lead): (&[Perm], &[usize]),
        (count, time): (usize, Option<Duration>),
        control: &Control,
    ) -> Result<Vec<Route>> {
        let (moves, width) = (&self.turns.set, BeamWidth::new(self.paths()));
        let solves = |route: &Route| self.solves(starts, &route.turns);
        let Some(finish) = finish else {
            let ways =
                self.by_chain(solver, starts, lead, width.count(count).filling(time), control)?;
            return Ok(ways
                .into_iter()
                .map(|it| Route::staged(it, moves))
                .filter(solves)
                .collect());
        };
        // The last step gets about as much time as any other.
        let clock = time.map(|time| Control::new().within(time));
        let share = time.map(|time| time.mul_f64(*steps as f64 / (*steps as f64 + 0.9)));
        let start = moves.apply(&starts[0], lead);
        let ways = solver.search(std::slice::from_ref(&start), width.filling(share), control)?;
        let entrants = ways.iter().filter_map(|way| {
            let reduced = Perm::product(chain!([&start], way.iter().map(|turn| turn.perm())));
            Some((way, self.model().reduced(&reduced)?, way.iter().map(|turn| turn.cost()).sum()))
        });
        let route = |(way, solution): (&Vec<&Move>, Moves)| {
            let perm = |turn: &Turn| self.model().names.apply(&turn.to_string()).ok();
            let last: Vec<_> = solution.turns()?.iter().map(perm).collect::<Option<_>>()?;
            let before = way.iter().map(|turn| (solver.step_of(turn), turn.perm()));
            let mut stages = self.stages(lead, before.chain(last.iter().map(|it| (*steps, it))))?;
            stages.resize(steps + 1, Vec::new());
            Some(Route::staged(stages, moves))
        };
        let time = clock.as_ref().and_then(Control::time_left);
        let found = finish.race(entrants, (count, time)).map_err(failed)?;
        let mut routes = found.into_iter().filter_map(route).collect_vec();
        routes.retain(solves);
        Ok(routes)
    }
}
