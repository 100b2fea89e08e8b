//! Which ways of holding a puzzle a search starts from.

use itertools::Itertools;
use permgroup::{Group, Perm};

use crate::Metric;
use crate::puzzle::error::Result;
use crate::puzzle::model::Model;

#[derive(Debug)]
pub(super) enum Holding {
    /// The whole puzzle is solved however it is held, so each way that the moves allow is tried.
    Any(Orbits),
    /// A partial goal names pieces by the centres, or by whatever else the usual moves leave alone.
    Usual(Orbits),
    /// If the moves shift those too, it names them as they lay before the scramble, where that can be met.
    First,
}

impl Holding {
    /// For the moves that generate `group`.
    pub(super) fn new(model: &Model, group: &Group, is_partial: bool) -> Result<Self> {
        if !is_partial {
            return Ok(Self::Any(Orbits::new(group, &model.pieces.colours)));
        }
        let usual = Orbits::new(&model.turns(None, Metric::Htm)?.group, &model.pieces.colours);
        let keeps_frame = |turn: &Perm| usual.allow(&Perm::identity(0), turn);
        Ok(if group.generators().iter().all(keeps_frame) {
            Self::Usual(usual)
        } else {
            Self::First
        })
    }

    /// The position after each of `rotations` that is worth trying, and at least one.
    pub(super) fn starts(
        &self,
        rotations: &[Perm],
        position: &Perm,
        is_in_reach: impl Fn(&Perm) -> bool,
    ) -> Vec<Perm> {
        let allowed =
            |orbits| rotations.iter().filter(move |held| Orbits::allow(orbits, held, position));
        let renamed = |held: &Perm| held * position;
        let starts: Vec<Perm> = match self {
            Self::Any(orbits) => allowed(orbits).map(renamed).collect(),
            Self::Usual(orbits) => allowed(orbits).take(1).map(renamed).collect(),
            Self::First => Vec::from_iter(rotations.iter().map(renamed).find(is_in_reach)),
        };
        if starts.is_empty() { vec![position.clone()] } else { starts }
    }
}

/// The quickest sign that a position is out of reach: a point lies outside its orbit.
#[derive(Debug)]
pub(super) struct Orbits {
    pub(super) numbers: Vec<usize>,
    /// The points whose colour is in one orbit only, the smallest orbits first.
    pub(super) bound: Vec<usize>,
}

impl Orbits {
    pub(super) fn new(group: &Group, colours: &[usize]) -> Self {
        let (mut numbers, orbits) = (vec![0; colours.len()], group.orbits());
        for (number, orbit) in orbits.iter().enumerate() {
            orbit.iter().for_each(|&point| numbers[point] = number);
        }
        let homes = colours.iter().copied().zip(numbers.iter().copied()).into_group_map();
        let bound = orbits.into_iter().sorted_by_cached_key(Vec::len).flatten();
        Self {
            bound: bound.filter(|&point| homes[&colours[point]].iter().all_equal()).collect(),
            numbers,
        }
    }

    /// Whether the position passes, once `held` has renamed its colours.
    pub(super) fn allow(&self, held: &Perm, position: &Perm) -> bool {
        self.bound
            .iter()
            .all(|&point| self.numbers[position.image(held.image(point))] == self.numbers[point])
    }
}
