//! The cosets of a subgroup on a few orbits, listed once, with where each move leads.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::{Control, Error, Group, Perm};

/// Bytes that a coset takes besides its moves: its key, its number and spare room in the map.
const KEY_BYTES: u64 = 40;

/// The right cosets of a subgroup, both it and its group being restricted to `points`.
#[derive(Debug)]
pub(super) struct Factor {
    key: Key,
    numbers: FxHashMap<u64, u32>,
    /// For each move, where each coset goes.
    moves: Vec<Vec<u32>>,
}

impl Factor {
    /// The bytes that `index` cosets take.
    pub(super) fn bytes(index: u64, moves: usize) -> u64 {
        index.saturating_mul(KEY_BYTES + 4 * moves as u64)
    }

    /// Lists the `index` cosets. Number 0 is the subgroup itself.
    pub(super) fn new(
        group: &Group,
        subgroup: &Group,
        points: &[usize],
        index: usize,
        control: &Control,
    ) -> Result<Self, Error> {
        let (group, subgroup) = (group.restrict(points), subgroup.restrict(points));
        // The cheap key nearly always tells the cosets apart, and the count shows whether it did.
        // Later tries differ in their weights, against a chance collision.
        for attempt in 0.. {
            let key = Key::new(&subgroup, points, attempt);
            let factor = Self::list(key, group.generators(), control)?;
            if factor.len() == index {
                return Ok(factor);
            }
        }
        unreachable!("the tries are endless")
    }

    fn list(key: Key, generators: &[Perm], control: &Control) -> Result<Self, Error> {
        let identity = Perm::identity(key.points.len());
        let mut numbers = FxHashMap::from_iter([(key.of_local(&identity), 0)]);
        let (bases, powers) = as_powers(generators);
        let mut moves = vec![Vec::new(); bases.len()];
        let mut queue = VecDeque::from([identity]);
        while let Some(element) = queue.pop_front() {
            control.proceed()?;
            for (generator, leads) in bases.iter().zip(&mut moves) {
                let (next, fresh) = (Perm::product([&element, *generator]), numbers.len() as u32);
                leads.push(match numbers.entry(key.of_local(&next)) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(place) => {
                        queue.push_back(next);
                        *place.insert(fresh)
                    }
                });
            }
        }
        let repeated = |&(base, times): &(usize, usize)| {
            let leads: &[u32] = &moves[base];
            leads.iter().map(|&once| (1..times).fold(once, |at, _| leads[at as usize])).collect()
        };
        Ok(Self { key, numbers, moves: powers.iter().map(repeated).collect() })
    }

    pub(super) fn len(&self) -> usize {
        self.numbers.len()
    }

    /// The number of the coset that holds `element`. An outsider gets `None` or any number.
    #[inline]
    pub(super) fn locate(&self, element: &Perm) -> Option<u32> {
        self.numbers.get(&self.key.of(element)?).copied()
    }

    /// Where `turn` takes each coset.
    #[inline]
    pub(super) fn leads(&self, turn: usize) -> &[u32] {
        &self.moves[turn]
    }
}

/// Some of the moves, and each move as a low power of one of those, which spares listing it.
fn as_powers(moves: &[Perm]) -> (Vec<&Perm>, Vec<(usize, usize)>) {
    let (mut bases, mut known) = (Vec::new(), FxHashMap::default());
    for turn in moves {
        if !known.contains_key(turn) {
            for times in 1..=4 {
                known.entry(turn.pow(times as i64)).or_insert((bases.len(), times));
            }
            bases.push(turn);
        }
    }
    (bases, moves.iter().map(|turn| known[turn]).collect())
}

/// A number that is the same for all elements of a coset.
///
/// Colour the points by the subgroup's orbits. The elements of a coset all carry the colours to the
/// same places, so a weighted sum over colours and places will do, unless the subgroup is smaller than
/// all that keeps its colours. Then the sum is taken over the coset's canonical representative.
#[derive(Debug)]
struct Key {
    points: Vec<usize>,
    /// For each point of the whole group, its place in `points`.
    places: Vec<Option<u32>>,
    /// Over the places, and over the points of the whole group.
    sums: [Sum; 2],
    canonical: Option<Group>,
}

/// A weighted sum over the images of some points.
#[derive(Debug)]
struct Sum {
    /// Each point with its colour's weight.
    terms: Vec<(usize, u64)>,
    /// The weight of each point as an image.
    weights: Vec<u64>,
}

impl Sum {
    #[inline]
    fn of(&self, element: &Perm) -> u64 {
        self.terms.iter().fold(0, |sum, &(point, colour)| {
            let weight = self.weights.get(element.image(point)).unwrap_or(&0);
            sum.wrapping_add(colour.wrapping_mul(*weight))
        })
    }
}

impl Key {
    fn new(subgroup: &Group, points: &[usize], attempt: u64) -> Self {
        let canonical = (attempt > 0).then(|| subgroup.clone());
        let mut colours = match canonical {
            Some(_) => (0..points.len()).map(|place| vec![place]).collect(),
            None => subgroup.orbits(),
        };
        // One colour is wherever the others are not.
        colours.sort_by_key(Vec::len);
        colours.pop();
        let mut random = (attempt << 32..).map(scatter);
        let weighted = colours.iter().zip(random.by_ref());
        let terms = weighted
            .flat_map(|(places, weight)| places.iter().map(move |&place| (place, weight | 1)))
            .collect();
        let local = Sum { terms, weights: random.take(points.len()).collect() };
        let mut places = vec![None; points.iter().max().map_or(0, |last| last + 1)];
        points.iter().zip(0..).for_each(|(&point, place)| places[point] = Some(place));
        let weight = |place: &Option<u32>| place.map_or(0, |place| local.weights[place as usize]);
        let whole = Sum {
            terms: local.terms.iter().map(|&(place, colour)| (points[place], colour)).collect(),
            weights: places.iter().map(weight).collect(),
        };
        Self { points: points.to_vec(), places, sums: [local, whole], canonical }
    }

    /// For a permutation of the places.
    #[inline]
    fn of_local(&self, element: &Perm) -> u64 {
        let representative =
            self.canonical.as_ref().map(|subgroup| subgroup.coset_representative(element));
        self.sums[0].of(representative.as_ref().unwrap_or(element))
    }

    /// For a permutation of all points. `None` if it is seen to leave the orbits.
    #[inline]
    fn of(&self, element: &Perm) -> Option<u64> {
        if self.canonical.is_none() {
            return Some(self.sums[1].of(element));
        }
        let image =
            |place: usize| Some((*self.places.get(element.image(self.points[place]))?)? as usize);
        let closed = (0..self.points.len()).all(|place| image(place).is_some());
        closed.then(|| {
            self.of_local(&Perm::from_fn(self.points.len(), |place| image(place).unwrap_or(place)))
        })
    }
}

/// The finaliser of Steele, Lea and Flood's SplitMix64.
#[inline]
pub(crate) fn scatter(seed: u64) -> u64 {
    let z = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}
