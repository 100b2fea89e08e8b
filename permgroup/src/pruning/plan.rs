//! Which orbits to number the cosets by, and which of them to list together.

use std::cmp::Reverse;

use itertools::Itertools;
use num_traits::ToPrimitive;
use rayon::prelude::*;

use super::Distances;
use crate::coordinate::{Arrangements, CosetCoordinate, Listing, MOST_FACTORS};
use crate::moves::{PieceOrbit, PieceOrbits};
use crate::store::{Store, name_ending};
use crate::{Control, Error, Group};

/// Orbits are listed together while that makes at most this many cosets. Such a table stays in the
/// cache, saves a look-up for each move, and leaves no gaps where one orbit constrains the other.
const SMALL: u64 = 4096;
/// With more cosets than this, an orbit is numbered by counting, if that leaves few gaps.
const LISTED: u64 = 1 << 16;
/// Up to this many tuples, the first move of each may be tabled, which saves trying each move.
pub(super) const MOST_FIRST_MOVES: usize = 1 << 22;

/// Some orbits, and the index of the subgroup when both groups are restricted to them.
#[derive(Clone, Debug)]
struct CosetPart {
    points: Vec<usize>,
    index: u64,
    /// The pieces whose arrangements number its cosets, and how many those are. Otherwise they are listed.
    counted: Option<(PieceOrbit, u64)>,
}

impl CosetPart {
    fn size(&self) -> u64 {
        self.counted.as_ref().map_or(self.index, |&(_, size)| size)
    }
}

/// A subgroup in its group, split into parts.
#[derive(Clone, Debug)]
pub(crate) struct CosetPlan {
    group: Group,
    subgroup: Group,
    index: u64,
    parts: Vec<CosetPart>,
}

/// The index of a subgroup, or `u64::MAX` if it is more.
fn index_of(group: &Group, subgroup: &Group) -> u64 {
    (group.order() / subgroup.order()).to_u64().unwrap_or(u64::MAX)
}

impl CosetPlan {
    /// Takes the orbits with most cosets first, and drops each that those before it determine.
    pub(crate) fn new(group: Group, subgroup: Group) -> Self {
        let index = index_of(&group, &subgroup);
        let mut plan = Self { group: group.clone(), subgroup, index, parts: Vec::new() };
        let moved = group.orbits().into_iter().filter(|orbit| orbit.len() > 1);
        let mut orbits: Vec<CosetPart> =
            moved.map(|orbit| plan.counted(plan.part(orbit))).collect();
        orbits.sort_by_cached_key(|orbit| (Reverse(orbit.index), orbit.points.len()));
        let mut all = CosetPart { points: Vec::new(), index: 1, counted: None };
        // An orbit that adds nothing by itself may still do so beside a later one.
        for picky in [true, false] {
            for orbit in std::mem::take(&mut orbits) {
                if all.index == index {
                    return plan;
                }
                let wider = plan.union(&all, &orbit);
                if picky && wider.index == all.index {
                    orbits.push(orbit);
                } else {
                    all = wider;
                    plan.add(orbit);
                }
            }
        }
        plan
    }

    pub(crate) fn index(&self) -> u64 {
        self.index
    }

    pub(crate) fn moves(&self) -> usize {
        self.group.generators().len()
    }

    /// The bytes that the table takes while it is built.
    pub(crate) fn bytes(&self) -> u64 {
        let size = self.size().max(self.index);
        let factors = self.listed().map(|part| Listing::bytes(part.index, self.moves()));
        factors
            .chain([
                Distances::bytes(size),
                size / 4,
                if size <= MOST_FIRST_MOVES as u64 { size } else { 0 },
            ])
            .fold(0, u64::saturating_add)
    }

    /// About how many nanoseconds of one thread building takes.
    pub(crate) fn work(&self) -> f64 {
        let moves = self.moves() as f64;
        let listing =
            |part: &CosetPart| part.index as f64 * moves * (10.0 + part.points.len() as f64 / 2.0);
        self.index as f64 * (20.0 + 2.0 * moves) + self.listed().map(listing).sum::<f64>()
    }

    /// What its file's name starts with, and all that decides its table.
    pub(super) fn name_and_purpose(&self, name: &str) -> (String, String) {
        let [moves, kept] =
            [&self.group, &self.subgroup].map(|group| group.generators().iter().join(" "));
        let purpose = format!("cosets 1: {moves} / {kept} {:?}", self.parts);
        (format!("{name:.40}{}", name_ending(&purpose)), purpose)
    }

    pub(crate) fn is_in(&self, store: &Store, name: &str) -> bool {
        store.holds_named(&self.name_and_purpose(name).0)
    }

    fn listed(&self) -> impl Iterator<Item = &CosetPart> {
        self.parts.iter().filter(|part| part.counted.is_none())
    }

    /// The cosets of each part, unless it is plain that the parts must be merged first.
    pub(crate) fn factors(&self, control: &Control) -> Result<Option<Vec<CosetCoordinate>>, Error> {
        // A part with one coset says nothing yet, but stays in the plan, as a merger may need it.
        let parts: Vec<&CosetPart> = self.parts.iter().filter(|part| part.index > 1).collect();
        if self.size() < self.index || parts.len() > MOST_FACTORS {
            return Ok(None);
        }
        let list = |part: &&CosetPart| {
            if let Some((orbit, _)) = &part.counted {
                return Ok(CosetCoordinate::Counted(Arrangements::new(
                    orbit,
                    self.group.generators(),
                )));
            }
            Listing::of_cosets(
                &self.group,
                &self.subgroup,
                &part.points,
                part.index as usize,
                control,
            )
            .map(CosetCoordinate::Listed)
        };
        parts.par_iter().map(list).collect::<Result<_, _>>().map(Some)
    }

    /// How many tuples there are.
    fn size(&self) -> u64 {
        self.parts.iter().fold(1, |size, part| size.saturating_mul(part.size()))
    }

    /// Joins two parts, when the tuples do not tell all cosets apart. A pair that knows more together
    /// than apart is the likely cause; otherwise the cheapest pair is taken.
    pub(crate) fn merge(&mut self) {
        let pairs = (0..self.parts.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let joined = pairs.map(|(a, b)| (a, b, self.union(&self.parts[a], &self.parts[b])));
        let apart = |a: usize, b: usize| self.parts[a].index.saturating_mul(self.parts[b].index);
        let (a, b, union) = joined
            .min_by_key(|(a, b, union)| (union.index <= apart(*a, *b), union.index))
            .expect("a single part has as many cosets as the whole");
        self.parts[a] = union;
        self.parts.remove(b);
    }

    fn add(&mut self, orbit: CosetPart) {
        let small =
            self.parts.iter().enumerate().filter(|(_, part)| part.index.max(orbit.index) <= SMALL);
        let unions = small.map(|(at, part)| (at, self.union(part, &orbit)));
        match unions
            .filter(|(_, union)| union.index <= SMALL)
            .min_by_key(|(at, union)| union.index / self.parts[*at].index)
        {
            Some((at, union)) => self.parts[at] = union,
            None => self.parts.push(orbit),
        }
    }

    fn union(&self, a: &CosetPart, b: &CosetPart) -> CosetPart {
        if a.points.is_empty() { b.clone() } else { self.part([&a.points[..], &b.points].concat()) }
    }

    fn part(&self, points: Vec<usize>) -> CosetPart {
        CosetPart {
            index: index_of(&self.group.restrict(&points), &self.subgroup.restrict(&points)),
            points,
            counted: None,
        }
    }

    /// The same orbit, numbered by the arrangements of the subgroup's orbits if those are its cosets.
    fn counted(&self, part: CosetPart) -> CosetPart {
        if part.index <= LISTED {
            return part;
        }
        let [group, subgroup] = [&self.group, &self.subgroup].map(|it| it.restrict(&part.points));
        let mut colours = vec![0; part.points.len()];
        subgroup
            .orbits()
            .iter()
            .for_each(|orbit| orbit.iter().for_each(|&at| colours[at] = orbit[0]));
        let generators = group.generators().iter().collect_vec();
        let counted =
            PieceOrbits::of_generators(&generators, colours.len(), false, |at| colours[at])
                .orbits
                .pop();
        let counted = counted.and_then(|mut orbit| {
            let size = Arrangements::count(&orbit).filter(|&size| size / 8 < part.index)?;
            orbit.points.iter_mut().for_each(|at| *at = part.points[*at]);
            (group.colouring_stabiliser(&colours).order() == subgroup.order())
                .then_some((orbit, size))
        });
        CosetPart { counted, ..part }
    }
}
