//! Solving by a chain: the tables of each step, and the best way through each.

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::orders::PartSolver;
use super::step::Aim;
use super::{Chain, Goal, Leg, Move, Target};
use crate::pruning::CosetPlan;
use crate::search::beam::{Beam, BeamPath, BeamSearch, BeamWidth, SharedTables};
use crate::store::{MemoryBudget, Store};
use crate::{Control, CosetTable, Error, Perm};

/// The paths that are followed through a steered step, when it is taken by itself.
const USUAL_PATHS: usize = 1000;
/// Against the clock, a step hands on no more.
const MOST_ENDS: usize = 20_000;
/// Fewer are, if it would have to look at each in many forms.
const MOST_FORMS: usize = 2_000_000;

/// A [`Chain`] with the tables of its steps. See there for an example.
#[derive(Debug)]
pub struct ChainSolver {
    pub(super) chain: Chain,
    pub(super) steps: Vec<StepTables>,
    bytes: u64,
}

#[derive(Debug)]
pub(super) enum StepTables {
    Cosets(CosetTable),
    PartSolver(PartSolver),
    BeamSearch(BeamSearch),
}

impl StepTables {
    /// Whether one table gives a best way, with no search.
    fn is_exact(&self) -> bool {
        match self {
            Self::Cosets(_) => true,
            Self::PartSolver(_) => false,
            Self::BeamSearch(steering) => steering.is_exact(),
        }
    }
}

/// A step whose share of the memory is settled.
enum StepDraft<'a> {
    Cosets(Box<CosetPlan>),
    PartSolver(&'a Aim),
    Done(StepTables),
}

impl ChainSolver {
    /// Builds the tables, in at most `memory` bytes together.
    pub fn new(chain: Chain, memory: u64, control: &Control) -> Result<Self, Error> {
        Self::stored(chain, memory, (&Store::in_memory(), ""), control)
    }

    /// The same, but large tables are kept in `store`, in files that start with `name`.
    #[doc(hidden)]
    pub fn stored(
        chain: Chain,
        memory: u64,
        (store, name): (&Store, &str),
        control: &Control,
    ) -> Result<Self, Error> {
        let mut budget = MemoryBudget::new(memory, store, name, control);
        let drafts = drafts(&chain, &mut budget)?;
        let spare = budget.left() / drafts.len().max(1) as u64;
        let steps = drafts.into_par_iter().enumerate().map(|(step, draft)| match draft {
            StepDraft::Cosets(plan) => {
                let share = plan.bytes() + spare;
                CosetTable::build(*plan, &budget.share(share)).map(StepTables::Cosets)
            }
            StepDraft::PartSolver(aim) => {
                let before = step.checked_sub(1).and_then(|before| chain.links[before].aim());
                let earlier = before.map_or_else(Goal::default, |aim| aim.kept.clone());
                PartSolver::new(
                    step,
                    &chain.links[step].moves,
                    (&earlier, aim),
                    &budget.share(spare),
                )
                .map(StepTables::PartSolver)
            }
            StepDraft::Done(tables) => Ok(tables),
        });
        // Gathered first, so that the fault of the earliest step is the one that is told.
        let steps = steps.collect::<Vec<_>>().into_iter().try_collect()?;
        Ok(Self { chain, steps, bytes: memory - budget.left() })
    }

    /// The memory that its tables are sure to take.
    #[doc(hidden)]
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// The table of each step, in a chain that is given by generators.
    pub fn tables(&self) -> impl Iterator<Item = &CosetTable> {
        self.steps.iter().filter_map(|tables| match tables {
            StepTables::Cosets(table) => Some(table),
            StepTables::PartSolver(_) | StepTables::BeamSearch(_) => None,
        })
    }

    /// For each step, its best moves into the next group. `None` if `element` is not in the chain.
    pub fn solve(&self, element: &Perm) -> Option<Vec<Vec<&Move>>> {
        let mut element = element.clone();
        let mut stages = Vec::with_capacity(self.steps.len());
        for (step, tables) in self.steps.iter().enumerate() {
            let moves = if tables.is_exact() {
                self.walk(step, &element)?
            } else {
                let best = self.options(step, &element, usize::MAX, 1, &Control::new()).pop()?;
                best.into_iter().flat_map(|leg| leg.moves).collect()
            };
            element = Move::follow(&element, &moves);
            stages.push(moves);
        }
        self.chain.end.holds(&element).then_some(stages)
    }

    /// Gives `visit` all moves of each element's solution, in the order of the elements, and allocates
    /// nothing for any. Where each step has a table of its cosets, many are walked at once.
    pub fn solve_all<'a>(
        &self,
        elements: impl IntoIterator<Item = &'a Perm>,
        mut visit: impl FnMut(Option<&[&Move]>),
    ) {
        const BATCH: usize = 64;
        let mut elements = elements.into_iter();
        if self.tables().count() < self.steps.len() {
            return elements.for_each(|element| {
                visit(self.solve(element).map(|steps| steps.concat()).as_deref())
            });
        }
        let (mut batch, mut ways) = (Vec::new(), [const { Vec::new() }; BATCH]);
        loop {
            batch.clear();
            batch.extend(elements.by_ref().take(BATCH).cloned());
            if batch.is_empty() {
                return;
            }
            for (table, link) in self.tables().zip(&self.chain.links) {
                let done = ways.each_ref().map(Vec::len);
                table.walk_all::<BATCH>(&batch, |at, turn| ways[at].push(&link.moves[turn]));
                for (element, way, done) in itertools::izip!(&mut batch, &ways, done) {
                    *element = Move::follow(element, &way[done..]);
                }
            }
            for (element, way) in batch.iter().zip(&mut ways) {
                visit(self.chain.end.holds(element).then_some(way));
                way.clear();
            }
        }
    }

    /// Up to `count` ways from `element` through one step, counted from 0, or through its first `parts`
    /// parts, cheapest first. Parts that are done stay done. Where several are left, the ways differ in
    /// their order. A step that is given by generators has one way.
    ///
    /// There are none if the step cannot begin at `element`, or if `control` stopped a search.
    pub fn options(
        &self,
        step: usize,
        element: &Perm,
        parts: usize,
        count: usize,
        control: &Control,
    ) -> Vec<Vec<Leg<'_>>> {
        let whole = |moves| vec![Leg { part: 0, moves }];
        match self.steps.get(step) {
            None => Vec::new(),
            Some(StepTables::Cosets(_)) => Vec::from_iter(self.walk(step, element).map(whole)),
            Some(StepTables::PartSolver(guides)) => {
                guides.ways(&self.chain.links[step].moves, element, (parts, count), control)
            }
            Some(StepTables::BeamSearch(steering)) => {
                let effort = BeamWidth::new(USUAL_PATHS).count(count);
                let ends = self.steer(step, steering, &[BeamPath::at(element)], effort, control);
                ends.into_iter().flatten().take(count).map(|path| whole(path.moves)).collect()
            }
        }
    }

    /// The way down the table of a step that [has only one](Tables::is_exact).
    #[inline]
    fn walk(&self, step: usize, element: &Perm) -> Option<Vec<&Move>> {
        let (moves, mut way) = (&self.chain.links[step].moves, Vec::with_capacity(16));
        let take = |turn: usize| way.push(&moves[turn]);
        match &self.steps[step] {
            StepTables::Cosets(table) => table.way_home(table.locate(element)?).for_each(take),
            StepTables::BeamSearch(steering) => steering.walk(element)?.for_each(take),
            StepTables::PartSolver(_) => return None,
        }
        Some(way)
    }

    /// Takes `paths` through a step by beam search, to ends from which the next step can go on.
    pub(super) fn steer<'a>(
        &'a self,
        step: usize,
        steering: &'a BeamSearch,
        paths: &[BeamPath<'a>],
        effort: BeamWidth,
        control: &Control,
    ) -> Result<Vec<BeamPath<'a>>, Error> {
        let next = self.steps.get(step + 1);
        let handed_on = match (next, effort.time) {
            (None, _) if !self.chain.end.is_open() => 0,
            (_, None) => effort.width,
            (Some(StepTables::BeamSearch(next)), _) => MOST_ENDS.min(MOST_FORMS / next.forms()),
            _ => MOST_ENDS,
        };
        let wanted = effort.count.max(handed_on);
        let mut seen = FxHashSet::default();
        let accepted = |BeamPath { element, .. }: &BeamPath| match next {
            // Once one is sure to serve, the next step sorts out the rest.
            Some(StepTables::BeamSearch(next)) if seen.is_empty() && !next.admits(element) => false,
            Some(_) => seen.insert(element.clone()),
            None if self.chain.end.is_open() => seen.insert(element.clone()),
            None => self.chain.end.holds(element),
        };
        Beam::new(steering, &self.chain.links[step].moves, paths, effort)
            .run(wanted, accepted, control)
    }
}

/// Takes from `room` what each step is sure to need. Views show their size only when they are listed,
/// so their tables are built here, one step after another.
fn drafts<'a>(chain: &'a Chain, budget: &mut MemoryBudget) -> Result<Vec<StepDraft<'a>>, Error> {
    let plans = chain.links.par_iter().enumerate().map(|(step, link)| {
        let plan = || {
            let moves = link.moves.iter().map(|turn| turn.perm.clone()).collect_vec();
            let next = chain.links.get(step + 1).map_or_else(|| chain.end(), |next| &next.group);
            CosetTable::plan(&moves, next).map(Box::new)
        };
        matches!(link.target, Target::NextGroup).then(plan).transpose()
    });
    let plans: Vec<_> = plans.collect::<Result<_, _>>()?;
    budget.take(plans.iter().flatten().fold(0, |sum, plan| plan.bytes().saturating_add(sum)))?;
    let (steps, mut shared) = (chain.links.len() as u64, SharedTables::default());
    let drafts = chain.links.iter().zip(plans).zip(1..).map(|((link, plan), done)| {
        Ok(match (&link.target, plan) {
            (Target::Goals(aim), _) => StepDraft::PartSolver(aim),
            (Target::Views(views), _) => {
                let steering = BeamSearch::new(&link.moves, views, &mut shared, budget)?;
                budget.control.report("preparing a chain", done, steps);
                StepDraft::Done(StepTables::BeamSearch(steering))
            }
            (Target::NextGroup, plan) => StepDraft::Cosets(plan.expect("it was planned above")),
        })
    });
    drafts.collect()
}
