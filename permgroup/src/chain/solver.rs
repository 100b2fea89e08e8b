//! Solving by a chain: the tables of each step, and the way down them.

use itertools::Itertools;
use rayon::prelude::*;

use super::guide::Guide;
use super::step::Aim;
use super::{Chain, Goal, Move};
use crate::{Control, CosetTable, Error, Group, Perm};

/// A [`Chain`] with the tables of its steps. See there for an example.
#[derive(Debug)]
pub struct ChainSolver {
    chain: Chain,
    steps: Vec<Tables>,
}

#[derive(Debug)]
enum Tables {
    Cosets(CosetTable),
    /// A guide for each set of parts that may be done, but for all.
    Guides(Aim, Vec<Guide>),
}

/// The moves that finish one part of a step, or all of a step that has no parts.
#[derive(Clone, Debug)]
pub struct Leg<'a> {
    part: usize,
    moves: Vec<&'a Move>,
}

impl<'a> Leg<'a> {
    /// Which part, counted from 0 in the order they were given.
    pub fn part(&self) -> usize {
        self.part
    }

    /// The moves. There are none if the part was done already.
    pub fn moves(&self) -> &[&'a Move] {
        &self.moves
    }

    /// What the moves cost together.
    pub fn cost(&self) -> u32 {
        self.moves.iter().map(|turn| turn.cost).sum()
    }

    /// Where the moves take `element`.
    pub fn apply(&self, element: &Perm) -> Perm {
        Perm::product(std::iter::once(element).chain(self.moves.iter().map(|turn| &turn.perm)))
    }
}

impl ChainSolver {
    /// Builds the tables, in at most `memory` bytes together.
    pub fn new(chain: Chain, memory: u64, control: &Control) -> Result<Self, Error> {
        let subgroups: Vec<&Group> = chain.groups().skip(1).chain([&chain.end]).collect();
        let plans = chain.links.par_iter().zip(subgroups).map(|(link, subgroup)| {
            let moves = link.moves.iter().map(|turn| turn.perm.clone()).collect_vec();
            link.aim.is_none().then(|| CosetTable::plan(&moves, subgroup)).transpose()
        });
        let plans: Vec<_> = plans.collect::<Result<_, _>>()?;
        let needed =
            plans.iter().flatten().fold(0u64, |sum, plan| sum.saturating_add(plan.bytes()));
        let spare =
            memory.checked_sub(needed).ok_or(Error::OutOfMemory { needed, allowed: memory })?
                / plans.len().max(1) as u64;
        let steps = plans.into_par_iter().enumerate().map(|(step, plan)| match plan {
            Some(plan) => {
                let share = plan.bytes() + spare;
                CosetTable::build(plan, share, control).map(Tables::Cosets)
            }
            None => guides(&chain, step, spare, control),
        });
        // Gathered first, so that the fault of the earliest step is the one that is told.
        let steps = steps.collect::<Vec<_>>().into_iter().try_collect()?;
        Ok(Self { chain, steps })
    }

    /// The table of each step, in a chain that is given by generators.
    pub fn tables(&self) -> impl Iterator<Item = &CosetTable> {
        self.steps.iter().filter_map(|tables| match tables {
            Tables::Cosets(table) => Some(table),
            Tables::Guides(..) => None,
        })
    }

    /// For each step, its best moves into the next group. `None` if `element` is not in the chain.
    pub fn solve(&self, element: &Perm) -> Option<Vec<Vec<&Move>>> {
        let mut element = element.clone();
        let mut stages = Vec::with_capacity(self.steps.len());
        for (step, tables) in self.steps.iter().enumerate() {
            let moves = match tables {
                Tables::Cosets(table) => self.walk(step, table, &element)?,
                Tables::Guides(..) => {
                    let best =
                        self.options(step, &element, usize::MAX, 1, &Control::new()).pop()?;
                    best.into_iter().flat_map(|leg| leg.moves).collect()
                }
            };
            element =
                Perm::product(std::iter::once(&element).chain(moves.iter().map(|turn| &turn.perm)));
            stages.push(moves);
        }
        (element.is_identity() || self.chain.end.contains(&element)).then_some(stages)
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
        match self.steps.get(step) {
            None => Vec::new(),
            Some(Tables::Cosets(table)) => {
                let way = self.walk(step, table, element);
                way.map(|moves| vec![Leg { part: 0, moves }]).into_iter().collect()
            }
            Some(Tables::Guides(aim, guides)) => {
                let (moves, parts) = (&self.chain.links[step].moves, parts.min(aim.parts.len()));
                let (legs, found) = (Vec::new(), Vec::new());
                let mut orders = Orders { aim, guides, moves, parts, count, control, legs, found };
                orders.go_on(element, 0);
                orders.found
            }
        }
    }

    #[inline]
    fn walk(&self, step: usize, table: &CosetTable, element: &Perm) -> Option<Vec<&Move>> {
        let (moves, mut way) =
            (&self.chain.links[step].moves, Vec::with_capacity(table.spheres().len()));
        table.way_home(table.locate(element)?).for_each(|turn| way.push(&moves[turn]));
        Some(way)
    }
}

fn guides(chain: &Chain, step: usize, memory: u64, control: &Control) -> Result<Tables, Error> {
    let aim_of = |step: usize| chain.links.get(step)?.aim.as_ref();
    let aim = aim_of(step).expect("a step with no table has goals");
    let earlier =
        step.checked_sub(1).and_then(aim_of).map_or_else(Goal::default, |aim| aim.kept.clone());
    let sets = (1 << aim.parts.len()) - 1;
    let guides = (0..sets).into_par_iter().with_max_len(1).map(|done| {
        let goals = aim.left(done).map(|part| aim.after(done | 1 << part)).collect_vec();
        let (moves, share) = (&chain.links[step].moves, memory / sets as u64);
        Guide::new(moves, [&earlier, &aim.after(done)], &goals, share, control)?
            .ok_or(Error::StepTooLong(step + 1))
    });
    Ok(Tables::Guides(aim.clone(), guides.collect::<Result<_, Error>>()?))
}

/// A search through the orders of a step's parts.
struct Orders<'a, 'c> {
    aim: &'a Aim,
    guides: &'a [Guide],
    moves: &'a [Move],
    parts: usize,
    count: usize,
    control: &'c Control,
    legs: Vec<Leg<'a>>,
    /// The best so far, cheapest first.
    found: Vec<Vec<Leg<'a>>>,
}

impl<'a> Orders<'a, '_> {
    fn go_on(&mut self, element: &Perm, done: usize) {
        let cost = |legs: &[Leg]| legs.iter().map(Leg::cost).sum::<u32>();
        let spent = cost(&self.legs);
        let rank = self.found.partition_point(|legs| cost(legs) <= spent);
        if rank >= self.count {
            return;
        }
        if self.legs.len() == self.parts {
            self.found.insert(rank, self.legs.clone());
            return self.found.truncate(self.count);
        }
        let free = self.aim.done(element) & !done;
        if free != 0 {
            return self.take(element, done, free.trailing_zeros() as usize, &[]);
        }
        let is_only_leg = spent == 0 && self.legs.len() + 1 == self.parts;
        for (goal, part) in self.aim.left(done).enumerate() {
            let count = if is_only_leg { self.count } else { 1 };
            for way in self.guides[done].find(element, goal, count, self.control) {
                self.take(element, done, part, &way);
            }
        }
    }

    fn take(&mut self, element: &Perm, done: usize, part: usize, way: &[usize]) {
        let moves: &'a [Move] = self.moves;
        let leg = Leg { part, moves: way.iter().map(|&turn| &moves[turn]).collect() };
        let element = leg.apply(element);
        self.legs.push(leg);
        self.go_on(&element, done | 1 << part);
        self.legs.pop();
    }
}
