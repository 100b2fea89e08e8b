//! A coordinate that is numbered by listing all that some moves can make of a few points.
//!
//! Values are told apart by a hash, so a listing proves nothing until it has been counted.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::key::Key;
use super::{MoveTable, View};
use crate::{Buffer, Control, Error, Group, Perm};

/// Bytes that a state takes besides its moves: its key, its number and spare room in the map.
const KEY_BYTES: u64 = 40;

/// State 0 is that of the identity.
#[derive(Debug)]
pub(crate) struct Listing {
    key: Key,
    numbers: FxHashMap<u64, u32>,
    /// Each row ends with the two halves of its key.
    pub(super) table: MoveTable<u32>,
}

impl Listing {
    /// The bytes that `states` states take.
    pub(crate) fn bytes(states: u64, moves: usize) -> u64 {
        states.saturating_mul(KEY_BYTES + 4 * moves as u64)
    }

    /// From what [`list`] made with the same key and number of moves.
    pub(crate) fn new(key: Key, table: Buffer, moves: usize) -> Self {
        let table = MoveTable::<u32>::of_bytes(table, moves + 2);
        let rows = table.entries().chunks(moves + 2);
        let keys = rows.map(|row| u64::from(row[moves + 1]) << 32 | u64::from(row[moves]));
        Self { key, numbers: keys.zip(0..).collect(), table }
    }

    /// The `index` right cosets of `subgroup` in `group`, when both are restricted to `points`.
    ///
    /// The elements of a coset all carry the subgroup's orbits to the same places. That nearly always
    /// tells the cosets apart, and the count shows whether it did.
    pub(crate) fn of_cosets(
        group: &Group,
        subgroup: &Group,
        points: &[usize],
        index: usize,
        control: &Control,
    ) -> Result<Self, Error> {
        let (moves, subgroup) = (group.generators(), subgroup.restrict(points));
        let mut orbits = subgroup.orbits();
        orbits.iter_mut().flatten().for_each(|place| *place = points[*place]);
        // One orbit is wherever the others are not.
        orbits.sort_by_cached_key(Vec::len);
        orbits.pop();
        let cheap = Key::of_view(&View::colours(orbits), group.degree());
        // The sure keys differ in their weights, against a chance collision.
        let sure = (1..).map(|salt| Key::of_cosets(&subgroup, points, group.degree(), salt));
        for key in std::iter::once(cheap).chain(sure) {
            let listing = list(&key, moves, index, control)?;
            let listing = listing.map(|table| Self::new(key, table, moves.len()));
            if let Some(listing) = listing.filter(|listing| listing.len() == index) {
                return Ok(listing);
            }
        }
        unreachable!("the tries are endless")
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.numbers.len()
    }

    /// The state of `element`. One that the moves do not generate gets `None` or any state.
    #[inline]
    pub(crate) fn locate(&self, element: &Perm) -> Option<u32> {
        self.numbers.get(&self.key.of_perm(element)).copied()
    }

    /// That of the element with these images.
    #[inline]
    pub(crate) fn locate_by(&self, image: impl Fn(usize) -> usize) -> Option<u32> {
        let images = self.key.points().iter().map(|&point| image(point as usize));
        self.numbers.get(&self.key.of(images)).copied()
    }
}

/// The table of a [`Listing`], or `None` if there are more than `most` states.
pub(crate) fn list(
    key: &Key,
    moves: &[Perm],
    most: usize,
    control: &Control,
) -> Result<Option<Buffer>, Error> {
    let (bases, powers) = as_powers(moves);
    let images = |turn: &Perm| (0..key.degree()).map(|at| turn.image(at) as u32).collect_vec();
    let bases = bases.into_iter().map(images).collect_vec();
    let mut placement = key.points().to_vec();
    let mut keys = vec![key.of(placement.iter().map(|&point| point as usize))];
    let mut numbers = FxHashMap::from_iter([(keys[0], 0)]);
    let (mut queue, mut leads, mut done) = (VecDeque::from(placement.clone()), Vec::new(), 0);
    while done < keys.len() {
        control.proceed()?;
        placement.fill_with(|| queue.pop_front().unwrap_or_default());
        for turn in &bases {
            let next = placement.iter().map(|&at| turn[at as usize]);
            leads.push(match numbers.entry(key.of(next.clone().map(|at| at as usize))) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(place) => {
                    queue.extend(next);
                    keys.push(*place.key());
                    *place.insert(keys.len() as u32 - 1)
                }
            });
        }
        if keys.len() > most {
            return Ok(None);
        }
        done += 1;
    }

    let moved = |state: usize, column: usize| match powers.get(column) {
        Some(&(base, times)) => {
            (0..times).fold(state, |at, _| leads[at * bases.len() + base] as usize)
        }
        None => (keys[state] >> (32 * (column - powers.len()))) as u32 as usize,
    };
    Ok(Some(MoveTable::<u32>::new(keys.len(), moves.len() + 2, moved)?.into_bytes()))
}

/// Some of the moves, and each move as a low power of one of those, which spares listing it.
fn as_powers(moves: &[Perm]) -> (Vec<&Perm>, Vec<(usize, usize)>) {
    let (mut bases, mut known) = (Vec::new(), FxHashMap::default());
    for turn in moves {
        if !known.contains_key(turn) {
            let powers = std::iter::successors(Some(turn.clone()), |power| Some(power * turn));
            for (times, power) in (1..=4).zip(powers) {
                known.entry(power).or_insert((bases.len(), times));
            }
            bases.push(turn);
        }
    }
    (bases, moves.iter().map(|turn| known[turn]).collect())
}
