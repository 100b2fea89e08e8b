//! The one front of all methods.

use std::time::Duration;

use permgroup::Group;

use super::human::{Cross, Human};
use super::optimal::{Optimal, OptimalTask};
use super::rules::Rules;
use super::two_phase::{Request, TwoPhase};
use super::{Method, Solution, SolveError, SolverBuilder, fmc, thistlethwaite};
use crate::{Costs, Cube, Metric, Moves};

/// Solves cubes. It may be shared between threads.
///
/// ```
/// use cube::{Cube, Solver};
///
/// let cube: Cube = "R U R' U' F2".parse()?;
/// let solution = Solver::new()?.solve(&cube)?;
/// assert_eq!(solution.to_string(), "F2 U R U' R'");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Solver {
    pub(super) options: SolverBuilder,
    pub(super) rules: Rules,
    /// The cubes that the allowed turns can solve, if those are not all.
    reach: Option<Group>,
    pub(super) two_phase: TwoPhase,
    pub(super) optimal: Optimal,
    pub(super) human: Option<Human>,
}

impl SolverBuilder {
    /// The solver, unless the options do not go together. It makes its tables when it needs them.
    pub fn build(self) -> Result<Solver, SolveError> {
        Solver::with(self)
    }
}

impl Solver {
    /// The most solutions that one call lists.
    pub const MAX_SOLUTIONS: usize = 100_000;

    /// The two-phase solver, which keeps nothing on disk.
    pub fn new() -> Result<Solver, SolveError> {
        Solver::builder().build()
    }

    /// A solver with other options.
    pub fn builder() -> SolverBuilder {
        SolverBuilder::default()
    }

    fn with(options: SolverBuilder) -> Result<Solver, SolveError> {
        let metric = options.metric.unwrap_or(options.method.metric());
        let rules = Rules::new(options.turns.iter().copied(), metric, &options.costs);
        let has_costs = options.costs != Costs::default();
        let searches = matches!(options.method, Method::TwoPhase | Method::Optimal);
        let faults = [
            (
                has_costs && !searches,
                "only the two-phase and optimal methods can weigh turns by their costs",
            ),
            (
                has_costs && metric == Metric::Stm,
                "costs are those of face turns, and do not go with the slice-turn metric",
            ),
            (!rules.keeps_half_turns(), "a half turn cannot cost more than two quarter turns"),
            (
                !searches && rules.is_restricted(),
                "only the two-phase and optimal methods can keep to chosen moves",
            ),
            (
                options.until.is_some()
                    && !options.method.is_human()
                    && !matches!(options.method, Method::Fmc),
                "only a human method, such as cfop, can stop at a stage",
            ),
            (
                options.shard.count() > 1 && !matches!(options.method, Method::Optimal),
                "only the optimal method can split one cube into shards",
            ),
        ];
        if let Some((_, fault)) = faults.into_iter().find(|(holds, _)| *holds) {
            return Err(SolveError::Options(fault));
        }
        if matches!(options.method, Method::Fmc) {
            fmc::last_step(&options)?;
        }
        let human = options.method.human().map(|method| {
            Human::new(method, options.until.as_deref(), options.memory, options.store.clone())
        });
        Ok(Solver {
            human: human.transpose()?,
            reach: rules.is_restricted().then(|| rules.group()),
            two_phase: TwoPhase::new(rules, options.memory),
            optimal: Optimal::new(rules, options.store.clone(), options.memory),
            rules,
            options,
        })
    }

    /// A solution, which has been replayed.
    pub fn solve(&self, cube: &Cube) -> Result<Solution, SolveError> {
        self.solve_many(cube, 1).map(|mut solutions| solutions.swap_remove(0))
    }

    /// Gives `answer` the moves that solve each cube, in order, on this thread. Thistlethwaite's method
    /// then takes many through each step at once, and allocates nothing for any.
    ///
    /// ```
    /// use cube::{Cube, Method, Solver};
    ///
    /// let cubes: [Cube; 2] = ["R2".parse()?, "U2 F2".parse()?];
    /// let (solver, mut answers) = (Solver::builder().method(Method::Thistlethwaite).build()?, Vec::new());
    /// solver.solve_each(&cubes, |moves| answers.push(moves.to_string()))?;
    /// assert_eq!(answers, ["R2", "F2 U2"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_each(
        &self,
        cubes: &[Cube],
        mut answer: impl FnMut(&Moves),
    ) -> Result<(), SolveError> {
        match &self.options {
            SolverBuilder {
                method: Method::Thistlethwaite,
                target: None,
                max_length: None,
                control,
                ..
            } => thistlethwaite::solve_each(cubes, control, answer),
            _ => cubes.iter().try_for_each(|cube| self.solve(cube).map(|it| answer(it.moves()))),
        }
    }

    /// Up to `count` different solutions, shortest first, and at least one. The optimal method lists
    /// only shortest ones; sequences that differ only in the order of opposite faces count as one.
    /// Those of a human method differ in the last stage.
    pub fn solve_many(&self, cube: &Cube, count: usize) -> Result<Vec<Solution>, SolveError> {
        self.solve_on(cube, Cross::default(), count)
    }

    /// As [`Solver::solve_many`], where a human method starts on the face that `cross` picks.
    pub fn solve_on(
        &self,
        start: &Cube,
        cross: Cross,
        count: usize,
    ) -> Result<Vec<Solution>, SolveError> {
        let metric = self.rules.metric;
        let SolverBuilder { ref method, ref target, ref control, max_length, time, shard, .. } =
            self.options;
        let cube =
            target.as_ref().map_or_else(|| start.clone(), |target| target.inverse().then(start));
        if self.reach.as_ref().is_some_and(|group| !group.contains(cube.perm())) {
            return Err(SolveError::Unreachable);
        }
        let count = count.clamp(1, Self::MAX_SOLUTIONS);
        let task = OptimalTask { max_length, count, time, shard };
        let goal = max_length.map(|most| most.min(self.rules.longest()));
        let request = Request { goal, count, time, ..Request::ANY };
        let mut solutions = match method {
            _ if let Some(human) = &self.human => {
                human.solve([start, &cube], cross, count, metric, control)?
            }
            Method::Fmc => fmc::solve(&cube, count, metric, &self.options)?,
            Method::Thistlethwaite => vec![thistlethwaite::solve(&cube, metric, control)?],
            Method::Optimal => self.optimal.solve(&cube, task, &self.two_phase, control)?,
            Method::TwoPhase
                if let Some(most) = max_length
                    && time.is_none()
                    && self.two_phase.is_better_proved(most) =>
            {
                let one = self.optimal.solve(
                    &cube,
                    OptimalTask { count: 1, ..task },
                    &self.two_phase,
                    control,
                )?;
                if count == 1 || one[0].length() > most {
                    one
                } else {
                    self.two_phase.solve(&cube, request, control)?
                }
            }
            _ => self.two_phase.solve(&cube, request, control)?,
        };
        if matches!(method, Method::TwoPhase | Method::Optimal) {
            solutions = solutions.into_iter().map(|solution| self.written(solution)).collect();
        }
        // A solve that stops early has been replayed as far as it goes.
        let is_whole = self.options.until.is_none();
        if is_whole && !solutions.iter().all(|solution| cube.apply(solution.moves()).is_solved()) {
            return Err(SolveError::Replay);
        }
        let Some(limit) = max_length else { return Ok(solutions) };
        if solutions[0].length() <= limit {
            solutions.retain(|solution| solution.length() <= limit);
            Ok(solutions)
        } else if solutions[0].lower_bound() > limit {
            Err(SolveError::NoneWithin(limit))
        } else {
            Err(SolveError::TooLong { limit, best: Box::new(solutions.swap_remove(0)) })
        }
    }

    /// Solutions of whichever cubes the two-phase search finds best, which have not been replayed. Each cube comes
    /// with a label and with what it has cost already, the cheapest first.
    pub(crate) fn race<T: Clone>(
        &self,
        entrants: impl Iterator<Item = (T, Cube, u32)>,
        wanted: (usize, Option<Duration>),
    ) -> Result<Vec<(T, crate::Moves)>, SolveError> {
        Ok(self.two_phase.race(entrants, wanted, &self.options.control)?)
    }

    /// A search's face turns, as the metric writes them.
    pub(super) fn written(&self, solution: Solution) -> Solution {
        // A target and a choice of faces both refer to the cube as it is held at first.
        let rotates = self.options.target.is_some() || self.rules.is_restricted();
        if self.rules.metric == Metric::Stm { solution.in_slices(rotates) } else { solution }
    }
}
