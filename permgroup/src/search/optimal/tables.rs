//! Tables on demand: which to build before a level is searched.
//!
//! A table is built once searching without it has cost, or is about to cost, as much as building it. So
//! no problem waits more than about twice as long as it would with the best choice made beforehand. Costs
//! are counted in look-ups, not read from a clock, and no answer depends on them.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use itertools::Itertools;
use num_traits::ToPrimitive;

use super::OptimalSearch;
use crate::coordinate::{Conjugates, Walker};
use crate::moves::{MoveSet, PieceOrbits, StandardForm, Symmetries};
use crate::pruning::{Colourings, CosetPlan, DatabasePlan, Neighbourhood, PatternDatabase};
use crate::search::batched::ViewMasks;
use crate::store::{MemoryBudget, apart};
use crate::{Control, CosetTable, Error, Perm};

// Nanoseconds of one thread, roughly.
/// To put one vector of a state in the neighbourhood, or to look it up there.
const PROBE: f64 = 5.0;
/// How many times longer that takes in a sphere that symmetry divides, and the fewest sequences of such a sphere.
const DIVIDED: f64 = 2.0;
const LARGE_SPHERE: f64 = 1e5;
/// To look a view up in a database, to build one of its entries, and to read a byte of a stored table.
const LOOK_UP: f64 = 8.0;
const BUILD: f64 = 9.0;
const READ: f64 = 0.4;
/// To plan the table of all cosets, to find the symmetries, and to plan the databases.
const PLAN_EXACT: f64 = 2e6;
const PLAN_SYMMETRIES: f64 = 1e7;
const PLAN_DATABASES: f64 = 1e8;
/// Less work than this is not shared between threads.
pub(super) const SMALL: f64 = 3e5;

/// A level's cost is weighed by this much, as a deeper one may follow.
const FORESIGHT: f64 = 1.5;
/// Each database is this many times smaller than the next.
const STRIDE: u64 = 7;
const SMALLEST_DATABASE: u64 = 16 << 20;

/// What a batched search reads. Clones share it.
#[derive(Clone, Debug, Default)]
pub(super) struct SearchTables {
    pub(super) neighbourhood: Neighbourhood,
    pub(super) masks: Option<Arc<ViewMasks>>,
}

/// The tables so far, and what is known of their use.
#[derive(Debug, Default)]
pub(super) struct Ledger {
    pub(super) tables: SearchTables,
    /// The bytes of the database.
    database: u64,
    /// What searches have cost since the last database was opened, and near the goal since the last sphere.
    spent: f64,
    spent_near: f64,
    /// In the last whole level: the share of the expected probes that were made, and look-ups for each sequence.
    rates: Option<[f64; 2]>,
    /// Each cost that a sequence can have, with how many cost that much or less.
    totals: Vec<(u32, f64)>,
    /// Less than the search may use, once the system has refused some.
    memory: Option<u64>,
}

/// A reach that the neighbourhood could have, what filling it would cost, and its outer sphere.
#[derive(Clone, Copy)]
struct Extension {
    reach: u32,
    filling: f64,
    bytes: u64,
    is_divided: bool,
}

/// How the puzzle lies in vectors.
#[derive(Debug)]
struct PuzzleLayout {
    pieces: PieceOrbits,
    walker: Walker,
    /// Only a puzzle that has one has databases. Its lanes are then in that order.
    form: Option<StandardForm>,
}

/// What is worked out from the moves when it is first needed.
#[derive(Debug, Default)]
pub(super) struct Plans {
    layout: OnceLock<PuzzleLayout>,
    conjugates: OnceLock<Option<Arc<Conjugates>>>,
    exact: OnceLock<Option<CosetPlan>>,
    /// Smallest first.
    databases: OnceLock<Option<(Symmetries, Vec<DatabasePlan>)>>,
}

impl Ledger {
    /// How many sequences cost up to `cost`, which has been counted to.
    fn up_to(&self, cost: u32) -> f64 {
        self.totals[self.totals.partition_point(|total| total.0 <= cost).max(1) - 1].1
    }

    fn exactly(&self, cost: u32) -> f64 {
        self.up_to(cost) - cost.checked_sub(1).map_or(0.0, |less| self.up_to(less))
    }

    /// How many states a level holds to a neighbourhood of this reach, if nothing prunes them before.
    fn probes(&self, cost: u32, reach: u32) -> f64 {
        self.up_to((cost + 1).saturating_sub(reach).min(cost))
    }

    /// How many sequences a sphere will hold, if `order` symmetries may divide it; and whether they will.
    fn expected(&self, cost: u32, order: Option<usize>) -> (f64, bool) {
        let spheres = &self.tables.neighbourhood;
        let last =
            (1..spheres.reach()).map(|last| (last, spheres.sequences(last))).rfind(|it| it.1.0 > 0);
        let (last, (sequences, was_divided)) = last.unwrap_or((0, (1, false)));
        let share = sequences as f64 / self.exactly(last);
        if was_divided {
            return (self.exactly(cost) * share, true);
        }
        // Blocked and idle moves thin the sequences out at a steady rate.
        let whole = self.exactly(cost) * share.powf(f64::from(cost) / f64::from(last.max(1)));
        order
            .filter(|_| whole > LARGE_SPHERE)
            .map_or((whole, false), |order| (1.3 * whole / order as f64, true))
    }

    /// Leaves the neighbourhood only so many bytes, so that a database has all the work.
    #[cfg(test)]
    pub(super) fn forget_neighbourhood(&mut self, bytes: u64) {
        self.tables.neighbourhood.shrink(bytes);
        self.memory = Some(self.database + bytes);
    }

    /// Notes the look-ups of a level, which was searched to its end if `is_whole`.
    pub(super) fn record(
        &mut self,
        walker: &Walker,
        cost: u32,
        [near, far]: [f64; 2],
        is_whole: bool,
    ) {
        let outer = self.tables.neighbourhood.reach().checked_sub(1);
        let is_divided = outer.is_some_and(|outer| self.tables.neighbourhood.sequences(outer).1);
        let probing = near * probe(walker) * if is_divided { DIVIDED } else { 1.0 };
        (self.spent_near, self.spent) =
            (self.spent_near + probing, self.spent + probing + far * LOOK_UP);
        if is_whole {
            let expected = self.probes(cost, self.tables.neighbourhood.reach());
            self.rates = Some([near / expected, far / self.up_to(cost)]);
        }
    }
}

fn probe(walker: &Walker) -> f64 {
    PROBE * walker.board.width() as f64 * if walker.board.is_narrow { 1.0 } else { 6.0 }
}

/// Whether work of so many nanoseconds leaves time to search.
fn is_in_time(work: f64, control: &Control) -> bool {
    let needed = Duration::try_from_secs_f64(2e-9 * work / rayon::current_num_threads() as f64);
    control.time_left().is_none_or(|left| needed.is_ok_and(|needed| needed < left))
}

impl OptimalSearch {
    /// The moves whose distances the databases hold.
    fn table_moves(&self) -> &MoveSet {
        self.wider.as_deref().unwrap_or(&self.moves)
    }

    pub(super) fn walker(&self) -> &Walker {
        &self.layout().walker
    }

    fn layout(&self) -> &PuzzleLayout {
        self.plans.layout.get_or_init(|| {
            let pieces = PieceOrbits::new(self.table_moves(), &self.goal);
            let form = StandardForm::new(self.table_moves(), &pieces);
            let degree = pieces.degree;
            let pieces = form.as_ref().map_or(pieces, |form| form.pieces_as_given(degree));
            let walker = Walker::new(&self.moves, &pieces);
            PuzzleLayout { pieces, walker, form }
        })
    }

    /// Builds whatever a level of this cost repays. Returns what it is then expected to cost.
    pub(super) fn provide(
        &self,
        ledger: &mut Ledger,
        cost: u32,
        control: &Control,
    ) -> Result<f64, Error> {
        if ledger.totals.last().is_none_or(|last| last.0 < cost) {
            let total = |sum: &mut f64, (cost, count): (u32, f64)| {
                *sum += count;
                Some((cost, *sum))
            };
            ledger.totals = self
                .moves
                .sequences()
                .scan(0.0, total)
                .take_while_inclusive(|it| it.0 < 2 * cost)
                .collect();
        }
        loop {
            match self.build_next(ledger, cost, control) {
                Ok(Some(work)) => return Ok(work),
                Ok(None) => {}
                Err(error @ Error::AllocationFailed(bytes)) if ledger.memory != Some(0) => {
                    control.note(&format!("{error}; going on with smaller tables"));
                    ledger.memory = Some(ledger.memory.unwrap_or(self.memory).min(bytes) / 2);
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// Builds one table, or else gives the expected cost of the level.
    fn build_next(
        &self,
        ledger: &mut Ledger,
        cost: u32,
        control: &Control,
    ) -> Result<Option<f64>, Error> {
        let (memory, reach) =
            (ledger.memory.unwrap_or(self.memory), ledger.tables.neighbourhood.reach());
        let is_batched = self.is_batched(cost);
        let each = if is_batched {
            probe(self.walker())
        } else {
            PROBE * self.moves.degree() as f64 / 8.0
        };
        let [near, far] = ledger.rates.unwrap_or([1.0, 0.0]);
        let search = |growth: &Extension| {
            let each = if growth.is_divided { DIVIDED * each } else { each };
            near * each * ledger.probes(cost, growth.reach) + far * LOOK_UP * ledger.up_to(cost)
        };
        let conjugates = self.plans.conjugates.get().cloned().flatten();
        let mut room = memory.saturating_sub(ledger.database + ledger.tables.neighbourhood.bytes());
        let is_divided = reach > 0 && ledger.tables.neighbourhood.sequences(reach - 1).1;
        let mut reaches = vec![Extension { reach, filling: 0.0, bytes: 0, is_divided }];
        for next in (reach..cost).take_while(|_| is_batched) {
            let (expected, is_divided) =
                ledger.expected(next, conjugates.as_ref().map(|it| it.order()));
            let branching = ledger.exactly(next + 1) / ledger.exactly(next).max(1.0);
            let Some(bytes) = Neighbourhood::bytes_for(expected, branching, room) else { break };
            let walked = ledger.up_to(next) * expected.max(1.0) / ledger.exactly(next).max(1.0);
            let filling = reaches[reaches.len() - 1].filling
                + each * walked * if is_divided { DIVIDED } else { 1.0 };
            room -= bytes;
            if !is_in_time(filling, control) {
                break;
            }
            reaches.push(Extension { reach: next + 1, filling, bytes, is_divided });
        }
        let weighed = |it: &Extension| it.filling + FORESIGHT * search(it);
        let best =
            *reaches.iter().min_by(|a, b| weighed(a).total_cmp(&weighed(b))).unwrap_or(&reaches[0]);
        let (need, as_it_is) = (ledger.spent + weighed(&best), search(&reaches[0]));
        if need > PLAN_SYMMETRIES && is_batched && self.plans.conjugates.get().is_none() {
            let PuzzleLayout { pieces, walker, .. } = self.layout();
            let conjugates =
                Conjugates::new(pieces, &walker.board, &Symmetries::new(&self.moves, pieces));
            _ = self.plans.conjugates.set(conjugates.map(Arc::new));
            return Ok(None);
        }

        let is_repaid = |work: f64| work <= need && is_in_time(work, control);
        if self.table().is_some() {
            return Ok(Some(0.0));
        } else if need > PLAN_EXACT
            && let Some(plan) = self.exact_plan().filter(|plan| plan.bytes() <= memory)
            && is_repaid(if plan.is_in(&self.store, &self.name) {
                READ * plan.bytes() as f64
            } else {
                plan.work()
            })
            && self.open_exact(ledger, control)?
        {
            return Ok(None);
        }
        if need > PLAN_DATABASES
            && let Some((_, plans)) = self.database_plans()
        {
            let work = |plan: &DatabasePlan| match self.is_stored(plan) {
                true => READ * plan.bytes as f64,
                false => BUILD * plan.entries as f64,
            };
            let is_better =
                |plan: &&DatabasePlan| (ledger.database + 1..=memory).contains(&plan.bytes);
            if let Some(plan) = plans.iter().filter(is_better).rfind(|plan| is_repaid(work(plan))) {
                return self.open_database(ledger, plan, control).map(|()| None);
            }
        }
        match reaches.get(1).filter(|next| best.reach > reach || next.filling <= ledger.spent_near)
        {
            None => Ok(Some(as_it_is)),
            Some(&Extension { filling, bytes, is_divided, .. }) => {
                let (walker, spheres) = (self.walker(), &mut ledger.tables.neighbourhood);
                let grow = || {
                    spheres.grow(
                        walker,
                        conjugates.filter(|_| is_divided),
                        (bytes, filling > SMALL),
                        control,
                    )
                };
                if filling > SMALL { apart(grow) } else { grow() }?;
                (ledger.spent, ledger.spent_near) =
                    (ledger.spent + filling, (ledger.spent_near - filling).max(0.0));
                Ok(None)
            }
        }
    }

    pub(super) fn exact_plan(&self) -> Option<&CosetPlan> {
        let plan = || {
            let subgroup = self.goal.subgroup(&self.group);
            let index = (self.group.order() / subgroup.order()).to_u64()?;
            (index <= self.memory).then(|| CosetTable::plan(&self.moves.steps(), &subgroup).ok())?
        };
        let is_hopeless = self.moves.can_block() || self.exact.get().is_some_and(Option::is_none);
        (!is_hopeless).then(|| self.plans.exact.get_or_init(plan).as_ref())?
    }

    /// Returns whether there is a table of all cosets now. One may turn out larger than it was planned.
    pub(super) fn open_exact(&self, ledger: &mut Ledger, control: &Control) -> Result<bool, Error> {
        let Some(plan) = self.exact_plan().filter(|plan| plan.bytes() <= self.memory) else {
            return Ok(false);
        };
        ledger
            .tables
            .neighbourhood
            .shrink((self.memory - plan.bytes()).saturating_sub(ledger.database));
        let budget = MemoryBudget::new(self.memory, &self.store, &self.name, control);
        let table = match apart(|| CosetTable::build(plan.clone(), &budget)) {
            Err(Error::OutOfMemory { .. }) => None,
            table => Some(table?),
        };
        let is_walked =
            self.moves.costs.iter().all_equal() && self.moves.steps() == self.moves.perms;
        Ok(self.exact.get_or_init(|| table.map(|table| (table, is_walked))).is_some())
    }

    pub(super) fn database_plans(&self) -> Option<&(Symmetries, Vec<DatabasePlan>)> {
        let plan = || {
            let moves = self.table_moves();
            let form = self.layout().form.as_ref().filter(|_| moves.unit() == 1)?;
            let symmetries = Symmetries::new(&form.steps, &form.pieces);
            let colourings = Colourings::new(form, &symmetries);
            let counts = moves.sequences().map(|(_, count)| count).take(8).collect_vec();
            let branching = counts.get(7).map_or(1.0, |last| (last / counts[5]).sqrt());
            // A little is left for the neighbourhood.
            let sizes =
                std::iter::successors(Some(self.memory / 32 * 31), |bytes| Some(bytes / STRIDE));
            let sizes = sizes.take_while(|&bytes| bytes >= SMALLEST_DATABASE);
            // What a neighbourhood holds in the same time and memory.
            let gain = (symmetries.perms().len() as f64 / (1.3 * DIVIDED * DIVIDED)).max(1.0);
            let rival = |plan: &DatabasePlan| {
                gain * (BUILD / PROBE * plan.entries as f64).min(self.memory as f64)
            };
            let plans = sizes
                .filter_map(|bytes| colourings.plan(bytes, branching))
                .filter(|plan| plan.worth > rival(plan));
            let plans = plans
                .dedup_by(|a, b| a.bytes == b.bytes)
                .sorted_by_cached_key(|plan| plan.bytes)
                .collect();
            Some((symmetries, plans))
        };
        self.plans.databases.get_or_init(plan).as_ref()
    }

    pub(super) fn is_stored(&self, plan: &DatabasePlan) -> bool {
        let name = |form: &StandardForm| {
            PatternDatabase::stored_name(plan, form.steps.perms(), &self.store)
        };
        self.layout().form.as_ref().and_then(name).is_some()
    }

    pub(super) fn open_database(
        &self,
        ledger: &mut Ledger,
        plan: &DatabasePlan,
        control: &Control,
    ) -> Result<(), Error> {
        let PuzzleLayout { walker: Walker { board, .. }, form, .. } = self.layout();
        let plans = self.database_plans().filter(|_| ledger.database < plan.bytes);
        let Some((form, (symmetries, _))) = form.as_ref().zip(plans) else { return Ok(()) };
        (ledger.tables.masks, ledger.database) = (None, 0);
        ledger.tables.neighbourhood.shrink(self.memory.saturating_sub(plan.bytes));
        let open =
            || PatternDatabase::open(plan, (form, symmetries), (&self.store, &self.name), control);
        let database = apart(open)?;
        let both = |turn: &Perm| [board.shuffle(turn), board.shuffle(&turn.inverse())];
        let masks = ViewMasks::new(
            database,
            board.home[0],
            &self.moves.perms.iter().map(both).collect_vec(),
        );
        // Few states now come near the goal, and the next level will show how few.
        (ledger.tables.masks, ledger.database) = (Some(Arc::new(masks)), plan.bytes);
        (ledger.spent, ledger.spent_near, ledger.rates) =
            (0.0, READ * plan.bytes as f64 / 8.0, Some([0.0; 2]));
        Ok(())
    }
}
