//! Kociemba's two-phase search, down the chain G > ⟨U, D, R2, L2, F2, B2⟩ > 1.
//!
//! The shortest way into the subgroup seldom gives the shortest whole, so ever longer first phases are
//! tried, each with the little that the best solution so far leaves for the second. The search looks at
//! the cube in six ways at once. Once the first phase is as long as the best solution, that is proved
//! shortest.
//!
//! Metrics, costs and a choice of faces are all [`Rules`], for which the same tables are made and the
//! same search is run.

mod coordinates;
mod first;
mod move_mask;
mod passes;
mod pruning;
mod race;
mod results;
mod second;
mod view;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use itertools::Itertools;
use permgroup::moves::Goal;
use permgroup::pruning::Distances;
use permgroup::search::OptimalSearch;
use permgroup::store::{Lazy, Store};
use permgroup::{Control, Error, Shard, simd};
use rayon::prelude::*;

use self::first::{DEEPEST, Pass, PhaseOneRun};
use self::pruning::{MaskedPairs, PairTables, WholePlan, WholeTable};
use self::results::Results;
use self::second::{CornersAndEdges, PhaseTwo, PhaseTwoTables, SUBGROUP};
use self::view::{Attitude, Viewpoint};
use super::Solution;
use super::packed::PackedCube;
use super::rules::{EVERY_TURN, Rules};
use crate::{Cube, Metric, Moves, Stage, Turn};

/// Every cube can be solved in this many half turns (Rokicki, Kociemba, Davidson and Dethridge, 2010).
pub(super) const GODS_NUMBER: usize = 20;
/// A cube this many moves from solved always gets a shortest solution, in the usual rules.
const EASY: u32 = 10;
/// This holds the states that are half as far.
const ROOM_FOR_EASY: u64 = 4 << 20;
/// A random cube has a first phase for about every 10⁸ sequences, in all its views. A cube near the subgroup,
/// such as a PLL, has a million times as many. It shows as one with more than these.
const SEQUENCES_TO_A_CROWD: f64 = 1.5e7;
const SMALLEST_CROWD: u64 = 1000;

/// What is asked of one search.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    /// Search on until the solutions are this short. Otherwise the first good ones will do.
    pub(super) goal: Option<usize>,
    pub(super) count: usize,
    /// Go on improving for this long, unless the goal is met sooner.
    pub(super) time: Option<Duration>,
    /// Which solutions will do.
    pub(super) accept: &'a (dyn Fn(&Moves) -> bool + Sync),
}

impl Request<'_> {
    /// One solution, of the usual length.
    pub(super) const ANY: Self = Request { goal: None, count: 1, time: None, accept: &|_| true };
}

/// What every search by the usual rules needs: the plainest table, and those of the second phase.
type Small = (PairTables<Distances>, PhaseTwoTables);

/// The better table is made, once in a process, after this many solutions, or for a long search.
const REPAYS_MASKS: usize = 8;
/// The table needs this much memory to be allowed, as the optimal search may want the rest.
const ROOM_FOR_MASKS: u64 = 128 << 20;
static MASKED_PAIRS: Lazy<MaskedPairs> = Lazy::new();

/// What follows from the rules alone. Depths are set by counting sequences, so that each takes about as
/// long to search as it does in half turns.
#[derive(Debug)]
struct Setup {
    /// The rules as the views show them.
    shown: Rules,
    attitudes: Vec<Attitude>,
    /// There are nearly as many sequences within this cost as the first phase has cosets.
    near: u32,
    /// A cube this near to solved always gets a shortest solution.
    easy: u32,
    /// That there is no solution of this cost is sooner shown by the optimal search.
    better_proved: u32,
    /// A second phase of this cost is soon searched, and solves about one cube of the subgroup in fifty.
    short_finish: u32,
    /// Each cost, with how many canonical sequences have it.
    sequences: Vec<(u32, f64)>,
}

impl Setup {
    fn new(rules: Rules) -> Setup {
        let (shown, attitudes) = Attitude::best(rules);
        // With few moves to choose from, the tables are too weak to go as deep as the count allows.
        let depth = |moves: u32, count| rules.radius(count).min(moves * rules.cheapest());
        let (easy, better_proved) = (depth(EASY, 3e11), depth(16, 2e18));
        let second = shown.only(SUBGROUP);
        let short_finish = match second == shown || rules == Rules::USUAL {
            true => rules.longest() as u32,
            false => second.radius(2f64.powi(second.group().order().bits() as i32 - 5)),
        };
        let (near, deepest) = (rules.radius(1.5e9), DEEPEST * rules.dearest());
        let sequences = rules.move_set().sequences().take_while(|it| it.0 <= deepest).collect();
        Setup { shown, attitudes, near, easy, better_proved, short_finish, sequences }
    }

    /// So many first phases within this cost are too many to try.
    fn crowd(&self, cost: u32) -> u64 {
        let within = self.sequences.iter().take_while(|it| it.0 <= cost).map(|it| it.1);
        SMALLEST_CROWD.saturating_add((within.sum::<f64>() / SEQUENCES_TO_A_CROWD) as u64)
    }
}

/// The two-phase search under one set of rules.
#[derive(Debug)]
pub(super) struct TwoPhase {
    rules: Rules,
    setup: OnceLock<Setup>,
    memory: u64,
    /// How many solutions were asked for while the plainest table was in use.
    asked: AtomicUsize,
    /// Whether a solve may stop to make a better table.
    waits: AtomicBool,
    /// Whether the large tables may yet be made.
    grows: AtomicBool,
    /// For easy cubes: before the tables of unusual rules, which can take seconds, and near the subgroup.
    near: OptimalSearch,
    unusual: Lazy<(MaskedPairs, PhaseTwoTables)>,
    plan: OnceLock<Option<WholePlan>>,
    large: Lazy<(WholeTable, Option<CornersAndEdges>)>,
}

impl TwoPhase {
    pub(super) fn new(rules: Rules, memory: u64) -> TwoPhase {
        let solved = Goal::fixing(&Vec::from_iter(0..54));
        TwoPhase {
            rules,
            setup: OnceLock::new(),
            memory,
            near: OptimalSearch::of(rules.move_set(), solved, ROOM_FOR_EASY),
            asked: 0.into(),
            waits: true.into(),
            grows: true.into(),
            unusual: Lazy::new(),
            plan: OnceLock::new(),
            large: Lazy::new(),
        }
    }

    fn setup(&self) -> &Setup {
        self.setup.get_or_init(|| Setup::new(self.rules))
    }

    fn is_usual(&self) -> bool {
        self.rules == Rules::USUAL
    }

    pub(super) fn is_better_proved(&self, length: usize) -> bool {
        length <= self.setup().better_proved as usize
    }

    /// The large table that fits the memory: that of these very rules, or else that of all six faces,
    /// which has more symmetry. With fewer than five, most of either would be out of reach.
    fn plan(&self) -> Option<&WholePlan> {
        let choose = || {
            let shown = self.setup().shown;
            let room = self.memory.checked_sub(CornersAndEdges::BYTES)?;
            let plans = [shown, shown.unrestricted()].into_iter().flat_map(WholePlan::new);
            let is_wide = (shown.allowed & EVERY_TURN).count_ones() >= 15;
            plans.take_while(|_| is_wide).find(|plan| plan.peak_bytes() <= room)
        };
        self.plan.get_or_init(choose).as_ref()
    }

    /// The memory for the large tables, if they are still to be made and such solves would use them.
    pub(super) fn wanted_bytes(&self, is_timed: bool, has_goal: bool) -> Option<u64> {
        let would_use = self.is_usual() || is_timed || has_goal && self.rules.dearest() == 1;
        let is_due = would_use && self.large.get().is_none() && self.grows.load(Relaxed);
        is_due.then(|| self.plan())?.map(WholePlan::peak_bytes)
    }

    pub(super) fn large_tables_are_in(&self, store: &Store) -> bool {
        self.plan().is_some_and(|plan| store.holds(&plan.id()))
            && (!self.is_usual() || store.holds(&CornersAndEdges::id()))
    }

    /// Opens or builds the large tables, which all later searches use. Returns whether there are any.
    pub(super) fn grow(&self, store: &Store, control: &Control) -> Result<bool, Error> {
        let Some(plan) = self.plan() else { return Ok(false) };
        let second = || CornersAndEdges::open(&usual(control)?.1, store, control);
        let open = || Ok((plan.open(store, control)?, self.is_usual().then(second).transpose()?));
        self.large.get_or_make(open).map(|_| true)
    }

    pub(super) fn stop_growing(&self) {
        self.grows.store(false, Relaxed);
    }

    /// Leaves the better table to [`TwoPhase::prepare`]. Returns whether that is news.
    pub(super) fn stop_waiting(&self) -> bool {
        self.waits.swap(false, Relaxed)
    }

    /// Makes every table that a solve would make.
    pub(super) fn prepare(&self, control: &Control) -> Result<(), Error> {
        self.second_tables(control)?;
        self.make_masks(control)
    }

    /// Tries for a solution of at most `length` whose first phase costs at most `deepest`.
    pub(super) fn attempt(
        &self,
        cube: &Cube,
        length: usize,
        deepest: u32,
        control: &Control,
    ) -> Result<Option<Moves>, Error> {
        self.foresee(if deepest > EASY { REPAYS_MASKS } else { 0 }, control)?;
        let most_arrivals = self.setup().crowd(deepest);
        let found = self.views(cube).into_par_iter().map(|view| {
            let mut results = Results::new(1, &self.rules, Request::ANY.accept);
            results.seek(length, length);
            self.run(Pass { deepest, most_arrivals, ..self.pass(&[view], &results, control) })?;
            Ok(results.into_moves().next())
        });
        found.find_map_first(Result::transpose).transpose()
    }

    /// The tables of the second phase, which are made with the first phase's smallest.
    fn second_tables(&self, control: &Control) -> Result<&PhaseTwoTables, Error> {
        Ok(if self.is_usual() { &usual(control)?.1 } else { &self.unusual(control)?.1 })
    }

    fn unusual(&self, control: &Control) -> Result<&(MaskedPairs, PhaseTwoTables), Error> {
        let rules = self.setup().shown;
        self.unusual.get_or_make(|| small(|| MaskedPairs::new(rules, control), rules, control))
    }

    fn lacks_masks(&self) -> bool {
        let could = self.is_usual() && self.memory >= ROOM_FOR_MASKS;
        could && MASKED_PAIRS.get().is_none() && self.large.get().is_none()
    }

    fn make_masks(&self, control: &Control) -> Result<(), Error> {
        if self.lacks_masks() {
            MASKED_PAIRS.get_or_make(|| MaskedPairs::new(Rules::USUAL, control))?;
        }
        Ok(())
    }

    /// Makes the better table if it is worth it, now that so many more solutions are wanted.
    fn foresee(&self, solutions: usize, control: &Control) -> Result<(), Error> {
        let is_due = self.lacks_masks()
            && self.waits.load(Relaxed)
            && self.asked.fetch_add(solutions, Relaxed) + solutions >= REPAYS_MASKS;
        if is_due { self.make_masks(control) } else { Ok(()) }
    }

    /// A symmetric cube has views that are the same, and one of those will do.
    fn views(&self, cube: &Cube) -> Vec<Viewpoint> {
        let cube = PackedCube::new(cube.perm());
        let views = itertools::iproduct!(&self.setup().attitudes, [false, true])
            .map(|(&attitude, inverted)| Viewpoint::new(&cube, attitude, inverted));
        views.unique_by(|view| view.cube.0).collect()
    }

    fn pass<'a>(
        &'a self,
        views: &'a [Viewpoint],
        results: &'a Results<'a>,
        control: &'a Control,
    ) -> Pass<'a> {
        let Setup { shown, near, .. } = self.setup();
        Pass {
            views,
            rules: shown,
            after_premoves: *near,
            longest_finish: i32::MAX,
            is_timed: false,
            effort: u64::MAX,
            most_arrivals: u64::MAX,
            deepest: DEEPEST * shown.dearest(),
            part: Shard::WHOLE,
            results,
            control,
        }
    }

    /// Searches with the best tables at hand, and gives the lower bound that this proves, unless a
    /// shorter solution was found.
    fn run(&self, pass: Pass<'_>) -> Result<u32, Error> {
        let second = self.second_tables(pass.control)?;
        // Without a clock the answer must not depend on the tables. How far a limited effort reaches
        // does, and so does the order of a search whose moves differ in cost.
        let may_vary = pass.is_timed || pass.effort == u64::MAX && self.rules.dearest() == 1;
        let finisher = |both| PhaseTwo::new(second, both);
        if let Some((exact, both)) = self.large.get().filter(|_| may_vary) {
            return Ok(simd::dispatch(PhaseOneRun(pass, exact, finisher(both.as_ref()))));
        }
        let masked = match self.is_usual() {
            true => MASKED_PAIRS.get().filter(|_| may_vary),
            false => Some(&self.unusual(pass.control)?.0),
        };
        Ok(match masked {
            Some(masked) => simd::dispatch(PhaseOneRun(pass, masked, finisher(None))),
            None => simd::dispatch(PhaseOneRun(pass, &usual(pass.control)?.0, finisher(None))),
        })
    }

    fn run_everywhere(&self, pass: Pass<'_>) -> Result<u32, Error> {
        let parts = rayon::broadcast(|thread| {
            let part = Shard::new(thread.index(), thread.num_threads()).unwrap_or_default();
            self.run(Pass { part, ..pass })
        });
        parts.into_iter().fold_ok(u32::MAX, u32::min)
    }

    /// Splits a solution where the cube enters a subgroup for good, on the axis where that is soonest.
    fn staged(&self, moves: &Moves) -> Solution {
        const REACHED: [&str; 3] = [
            "Reached ⟨U, D, R2, L2, F2, B2⟩: the top and bottom faces show only their own two colours.",
            "Reached ⟨R, L, U2, D2, F2, B2⟩: the left and right faces show only their own two colours.",
            "Reached ⟨F, B, U2, D2, R2, L2⟩: the front and back faces show only their own two colours.",
        ];
        let turns = moves.turns().unwrap_or_default();
        let border = |axis| {
            turns
                .iter()
                .rposition(|turn| turn.face().axis() != axis && turn.quarters() != 2)
                .map_or(0, |last| last + 1)
        };
        let axis = (0..3).min_by_key(|&axis| border(axis)).unwrap_or(0);
        let at_once =
            |pair: &[Turn]| self.rules.has_pairs() && pair[0].face().opposite() == pair[1].face();
        let around = border(axis).checked_sub(1).and_then(|last| turns.get(last..last + 2));
        let (first, second) =
            turns.split_at(border(axis) + usize::from(around.is_some_and(at_once)));
        let reached = match self.rules.metric {
            // Slice turns take the axis elsewhere.
            Metric::Stm => {
                "Reached the subgroup: two opposite faces show only their own two colours."
            }
            _ => REACHED[axis],
        };
        let stages = vec![
            Stage::new("Reach the subgroup", first.iter().copied().collect()).with_outcome(reached),
            Stage::new("Finish in the subgroup", second.iter().copied().collect())
                .with_outcome("The cube is solved."),
        ];
        self.rules.solution(stages)
    }
}

/// A small table of the first phase, with those of the second.
fn small<T: Send>(
    first: impl FnOnce() -> Result<T, Error> + Send,
    rules: Rules,
    control: &Control,
) -> Result<(T, PhaseTwoTables), Error> {
    let (table, second) = rayon::join(first, || PhaseTwoTables::new(rules, control));
    Ok((table?, second?))
}

/// The small tables for the usual rules, which are made once in a process.
fn usual(control: &Control) -> Result<&'static Small, Error> {
    static USUAL: Lazy<Small> = Lazy::new();
    USUAL.get_or_make(|| small(|| PairTables::distances(control), Rules::USUAL, control))
}
