//! The steps and tables of a search: those that a definition states, and those that follow from a goal.

use std::collections::BTreeMap;

use itertools::Itertools;
use permgroup::chain::{View, ViewedStep};
use permgroup::{Group, Perm};

use crate::puzzle::definition::{Sight, StatedStep};
use crate::puzzle::error::{Result, invalid, quoted, require};
use crate::puzzle::model::Model;
use crate::puzzle::pieces::{Pieces, Slot};
use crate::puzzle::select;
use crate::puzzle::turns::Turns;
use crate::{Metric, notation};

const MOST_STEPS: usize = 64;
const MOST_TABLES: usize = 64;
const MOST_VIEWS: usize = 8;
pub(super) const MOST_PATHS: usize = 100_000;

/// How large a view and a table may be, in states.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    pub(super) view: u64,
    pub(super) table: u64,
}

/// For a step that states no tables. One view can then hold the orders of eight pieces.
const USUAL: Sizes = Sizes { view: 40_320, table: 1 << 24 };

impl Model {
    /// Finds the faults of a chain that show without building its tables.
    pub(in crate::puzzle) fn check_chain(&self) -> Result<()> {
        require(
            self.definition.paths.is_none_or(|paths| (1..=MOST_PATHS).contains(&paths)),
            || format!("`paths` must be from 1 to {MOST_PATHS}"),
        )?;
        self.check_steps(&self.definition.chain, "chain")?;
        self.check_steps(&self.definition.large_chain, "large chain")
    }

    fn check_steps(&self, chain: &[StatedStep], name: &str) -> Result<()> {
        require(chain.len() <= MOST_STEPS, || {
            format!("the {name} is past the limit of {MOST_STEPS} steps")
        })?;
        if chain.is_empty() {
            return Ok(());
        }
        let all = self.turns(None, Metric::Htm)?;
        let check = |StatedStep { moves, goal, rename, grips, tables }: &StatedStep| {
            self.listed(rename)?;
            self.grips(grips)?;
            require(!self.numbers(&all, moves)?.is_empty(), || "there are no moves".into())?;
            self.numbers(&all, goal.as_deref().unwrap_or_default())?;
            let are_few = tables.len() <= MOST_TABLES
                && tables.iter().all(|table| (1..=MOST_VIEWS).contains(&table.len()));
            require(are_few, || {
                format!("a step has up to {MOST_TABLES} tables, of 1 to {MOST_VIEWS} views each")
            })?;
            tables.iter().flatten().try_for_each(|sight| self.view(sight, &[]).map(drop))
        };
        let within =
            |number: usize, error| invalid(format!("in step {number} of the {name}: {error}"));
        chain
            .iter()
            .zip(1..)
            .try_for_each(|(step, number)| check(step).map_err(|error| within(number, error)))
    }

    /// The places among `turns` of all powers of the moves in `text`.
    fn numbers(&self, turns: &Turns, text: &str) -> Result<Vec<usize>> {
        let listed = notation::parse_list(text, &self.names)?;
        let own = Turns::new(&self.names, &listed, Metric::Htm, self.pieces.degree(), Vec::new())?;
        let numbers =
            own.set.perms().iter().map(|perm| turns.set.number(perm)).collect::<Option<_>>();
        numbers.ok_or_else(|| {
            invalid(format!("the moves {} are not all powers of the puzzle's turns", quoted(text)))
        })
    }

    fn listed(&self, text: &str) -> Result<Vec<Perm>> {
        let listed = notation::parse_list(text, &self.names)?;
        Ok(listed.iter().map(|power| self.names.product([power])).collect())
    }

    /// The places among the ways to hold the puzzle of the rotations in `text`.
    fn grips(&self, text: &str) -> Result<Vec<usize>> {
        let place = |grip: &Perm| self.rotations.iter().position(|held| held == grip);
        let places = self.listed(text)?.iter().map(place).collect::<Option<_>>();
        places.ok_or_else(|| invalid(format!("the grips {} are not all rotations", quoted(text))))
    }

    /// The first `count` steps of `chain`, in the numbers of `turns`. The rotations are numbered after those.
    pub(super) fn steps(
        &self,
        chain: &[StatedStep],
        count: usize,
        turns: &Turns,
        may_rotate: bool,
    ) -> Result<Vec<ViewedStep>> {
        let numbers = |text: &str| self.numbers(turns, text);
        let perms = |numbers: &[usize]| {
            numbers.iter().map(|&turn| turns.set.perms()[turn].clone()).collect_vec()
        };
        let leg = |(at, step): (usize, &StatedStep)| {
            let next = step.goal.as_ref().or(chain.get(at + 1).map(|next| &next.moves));
            let (moves, free) = (numbers(&step.moves)?, numbers(next.map_or("", String::as_str))?);
            let (own, degree) = (perms(&moves), self.pieces.degree());
            let tables = if step.tables.is_empty() {
                // What the next group keeps is at least the colouring by its orbits.
                let mut colours = self.pieces.colours.clone();
                for orbit in
                    Group::on(degree, perms(&free)).orbits().iter().filter(|orbit| orbit.len() > 1)
                {
                    orbit.iter().for_each(|&point| colours[point] = degree + orbit[0]);
                }
                guides(&self.pieces, &Group::on(degree, own), &colours, USUAL)
            } else {
                let views =
                    |table: &Vec<Sight>| table.iter().map(|sight| self.view(sight, &own)).collect();
                step.tables.iter().map(views).collect::<Result<_>>()?
            };
            let (mut rotations, others): (Vec<_>, _) =
                self.listed(&step.rename)?.into_iter().partition(|it| self.rotations.contains(it));
            rotations.retain(|_| may_rotate);
            let grips = self.grips(&step.grips)?.into_iter().filter(|_| may_rotate);
            let grips = grips.map(|grip| turns.set.perms().len() + grip).collect();
            Ok(ViewedStep::new(moves, tables)
                .up_to(&free)
                .renaming(others, rotations)
                .gripping(grips))
        };
        chain[..count].iter().enumerate().map(leg).collect()
    }

    fn view(&self, sight: &Sight, moves: &[Perm]) -> Result<View> {
        let pieces = &self.pieces;
        let slots = |text: &str| -> Result<Vec<&Slot>> {
            let slots = select::slots(pieces, &self.names, text)?;
            require(!slots.is_empty(), || "a view names no pieces".into())?;
            Ok(slots.into_iter().map(|at| &pieces.slots[at]).collect())
        };
        let is_first = |point: usize| pieces.slots[pieces.owners[point]].points.start == point;
        // Where the moves twist nothing, one point tells as much as all.
        let twists = |set: usize| {
            let firsts = pieces.slots_of(set).iter().map(|slot| slot.points.start);
            firsts.cartesian_product(moves).any(|(first, turn)| !is_first(turn.image(first)))
        };
        let twisted = (0..pieces.sets.len()).map(twists).collect_vec();
        let place =
            |slot: &Slot| slot.points.clone().take(if twisted[slot.set] { usize::MAX } else { 1 });
        let together = |slots: &[&Slot]| slots.iter().flat_map(|slot| place(slot)).collect_vec();
        let upright = |slot: &&Slot| {
            let colour = pieces.colours[slot.points.start + slot.twist];
            slot.points.clone().filter(move |&point| pieces.colours[point] == colour)
        };
        let kinds = |text: &str| -> Result<Vec<Vec<&Slot>>> {
            let kinds = slots(text)?.into_iter().into_group_map_by(|slot| (slot.set, slot.label));
            Ok(kinds
                .into_iter()
                .sorted_by_cached_key(|&(kind, _)| kind)
                .map(|(_, slots)| slots)
                .collect())
        };
        let groups = |texts: &[String]| -> Result<Vec<Vec<usize>>> {
            texts.iter().map(|text| Ok(together(&slots(text)?))).collect()
        };
        Ok(match sight {
            Sight::Pieces(text) => View::colours(
                kinds(text)?.iter().map(|kind| kind.iter().flat_map(upright).collect()).collect(),
            ),
            Sight::Places(text) => {
                View::colours(kinds(text)?.iter().map(|kind| together(kind)).collect())
            }
            Sight::Twists(text) => {
                View::colours(vec![slots(text)?.iter().flat_map(upright).collect()])
            }
            Sight::Among(text) => View::colours(vec![together(&slots(text)?)]),
            Sight::Parity(text) => {
                View::parity(slots(text)?.iter().map(|slot| vec![slot.points.start]).collect())
            }
            Sight::Partners(texts) => View::partners(groups(texts)?),
            Sight::Order(texts) => View::parity(groups(texts)?),
            Sight::Alike(texts) => View::alike(groups(texts)?),
        })
    }
}

/// The points that share each key, the smallest classes first.
fn classes<K: Ord>(
    points: impl Iterator<Item = usize>,
    key: impl Fn(usize) -> K,
) -> Vec<Vec<usize>> {
    let mut classes = BTreeMap::<K, Vec<usize>>::new();
    points.for_each(|point| classes.entry(key(point)).or_default().push(point));
    classes.into_values().sorted_by_cached_key(|class| (class.len(), class[0])).collect()
}

fn points_of(slots: &[Slot]) -> impl Iterator<Item = usize> {
    slots.iter().flat_map(|slot| slot.points.clone())
}

/// Tables that together see all of a colouring, a few pieces each.
pub(super) fn guides(
    pieces: &Pieces,
    group: &Group,
    colours: &[usize],
    most: Sizes,
) -> Vec<Vec<View>> {
    let family = |set: usize| {
        let blocks = classes(points_of(pieces.slots_of(set)), |point| colours[point]);
        View::covering(group, &blocks, most.view)
    };
    let mut families = (0..pieces.sets.len()).map(family).collect_vec();
    // One colour can be too common to list. Whoever uses the tables checks the goal itself.
    families
        .iter_mut()
        .for_each(|views| views.retain(|&(_, states)| states <= most.table.min(64 * most.view)));
    families.retain(|views| !views.is_empty());
    if let [only] = &families[..]
        && only.len() > 1
    {
        families.push(only.iter().cycle().skip(1).take(only.len()).cloned().collect());
    }
    View::tables(families, most.table)
}
