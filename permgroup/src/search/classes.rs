//! Growth by symmetry: a breadth-first search that keeps one state of each class, and weighs it.
//!
//! A state is kept as the least of its conjugates. Its class has as many states as there are symmetries,
//! divided by the number that leave it as it is. So the cube's first eight spheres, 1.4 billion
//! positions, take 30 million keys (the method of Jerry Bryan's counts).

use itertools::{Itertools, iproduct};

use super::space::{StateSpace, Words, sorted_spheres};
use crate::moves::{Goal, MoveSet, PieceOrbits, Symmetries};
use crate::{Control, Error, Perm};

/// The low bits of a key count the conjugates that equal it.
const TIE_BITS: u32 = 8;

/// A permutation of the places, after which the colours are renamed.
struct Transform {
    sources: Vec<u32>,
    colours: Vec<u32>,
}

/// A pattern has a colour for each sticker, which is the first sticker of that colour. A key has that of
/// each slot's first sticker, which settles the others.
struct ClassSet<Key> {
    home: Vec<u32>,
    /// By slot: its first sticker, its orbit's first, its bits, and where in `mates` its orbit is.
    slots: Vec<(usize, u32, u32, usize)>,
    /// By orbit, side and sticker.
    mates: Vec<Vec<Vec<usize>>>,
    moves: Vec<Vec<u32>>,
    forbidden: Vec<(usize, u32)>,
    transforms: Vec<Transform>,
    symmetries: u64,
    blank: Key,
}

impl<Key: Words> ClassSet<Key> {
    fn new(moves: &MoveSet, pieces: &PieceOrbits, holdings: &[Perm], blank: Key) -> Self {
        let points = pieces.orbits.iter().flat_map(|orbit| &orbit.points).copied().collect_vec();
        let (mut places, mut home, mut slots) = (vec![None; pieces.degree], Vec::new(), Vec::new());
        points.iter().zip(0..).for_each(|(&point, place)| places[point] = Some(place));
        for (number, orbit) in pieces.orbits.iter().enumerate() {
            let (start, firsts) = (home.len(), (0..orbit.points.len()).step_by(orbit.sides()));
            slots.extend(
                firsts.map(|first| (start + first, start as u32, bits(orbit.points.len()), number)),
            );
            home.extend(orbit.colours.iter().map(|colour| (start + colour) as u32));
        }
        let images = |perm: &Perm| {
            points.iter().filter_map(|&it| places[perm.image(it)]).collect::<Vec<u32>>()
        };
        let renaming =
            |perm: &Perm| images(perm).into_iter().map(|at| home[at as usize]).collect_vec();
        let held = holdings.iter().chain([&Perm::identity(0)]).map(renaming).unique().collect_vec();
        let symmetries = Symmetries::new(moves, pieces);
        // A symmetry must show each way of holding the puzzle as another.
        let keeps = |it: &&Perm| {
            holdings.iter().all(|holding| held.contains(&renaming(&holding.conjugate_by(it))))
        };
        let symmetries = symmetries.perms().iter().filter(keeps).collect_vec();
        let transform = |(symmetry, held): (&&Perm, &Vec<u32>)| Transform {
            sources: images(&symmetry.inverse()),
            colours: images(symmetry).into_iter().map(|at| held[at as usize]).collect(),
        };
        let forbidden = |&(point, place): &(usize, usize)| {
            Some(((*places.get(place)?)? as usize, home[(*places.get(point)?)? as usize]))
        };
        Self {
            mates: pieces.orbits.iter().map(|orbit| orbit.mates.clone()).collect(),
            moves: moves.perms.iter().map(|turn| images(&turn.inverse())).collect(),
            forbidden: moves.forbidden.iter().filter_map(forbidden).unique().collect(),
            transforms: iproduct!(&symmetries, &held).map(transform).collect(),
            symmetries: symmetries.len() as u64,
            home,
            slots,
            blank,
        }
    }

    /// The least conjugate. Each slot keeps the transforms that give it the least colour, which are soon few.
    fn key<'a>(&'a self, pattern: &[u32], tied: &mut Vec<&'a Transform>) -> Key {
        tied.clear();
        tied.extend(&self.transforms);
        let (mut key, mut word, mut shift) = (self.blank.clone(), 0, TIE_BITS);
        for &(first, start, bits, _) in &self.slots {
            let colour = |it: &Transform| it.colours[pattern[it.sources[first] as usize] as usize];
            let least = tied.iter().map(|it| colour(it)).min().unwrap_or(0);
            if tied.len() > 1 {
                tied.retain(|it| colour(it) == least);
            }
            if shift + bits > 64 {
                (word, shift) = (word + 1, 0);
            }
            key.as_mut()[word] |= u64::from(least - start) << shift;
            shift += bits;
        }
        key.as_mut()[0] |= tied.len() as u64;
        key
    }

    fn pattern(&self, key: &Key) -> Vec<u32> {
        let (mut pattern, mut word, mut shift) = (Vec::with_capacity(self.home.len()), 0, TIE_BITS);
        for &(_, start, bits, orbit) in &self.slots {
            if shift + bits > 64 {
                (word, shift) = (word + 1, 0);
            }
            let colour = (key.as_ref()[word] >> shift) as usize % (1 << bits);
            pattern.extend(
                self.mates[orbit].iter().map(|mate| self.home[start as usize + mate[colour]]),
            );
            shift += bits;
        }
        pattern
    }

    /// Makes a move, and tells whether it is free.
    fn step(&self, pattern: &[u32], turn: usize, next: &mut Vec<u32>) -> bool {
        next.clear();
        next.extend(self.moves[turn].iter().map(|&source| pattern[source as usize]));
        self.forbidden.iter().all(|&(place, colour)| next[place] != colour)
    }

    fn count(
        &self,
        depth: usize,
        memory: u64,
        antipodes: usize,
        control: &Control,
    ) -> Result<ClassCounts, Error> {
        let (tied, mut next) = (&mut Vec::new(), Vec::new());
        let (spheres, end) =
            sorted_spheres(self, self.key(&self.home, tied), depth, memory, true, control);
        if !matches!(end, Ok(()) | Err(Error::Stopped)) {
            end.clone()?;
        }
        let is_complete = end.is_ok() && spheres.len() <= depth;
        let mut way_home = |key: &Key| {
            let mut pattern = self.pattern(key);
            let nearer = |sphere: &Vec<Key>| {
                let leads = |&turn: &usize| {
                    self.step(&pattern, turn, &mut next)
                        && sphere.binary_search(&self.key(&next, tied)).is_ok()
                };
                let turn = (0..self.moves.len()).find(leads);
                std::mem::swap(&mut pattern, &mut next);
                turn
            };
            spheres.iter().rev().skip(1).map(nearer).collect::<Option<Vec<usize>>>()
        };
        let farthest =
            spheres[spheres.len() - 1].iter().take(if is_complete { antipodes } else { 0 });
        let weight = |key: &Key| self.symmetries / (key.as_ref()[0] % (1 << TIE_BITS));
        Ok(ClassCounts {
            antipodes: farthest.filter_map(&mut way_home).collect(),
            sizes: spheres.iter().map(|sphere| sphere.iter().map(weight).sum()).collect(),
            is_complete,
        })
    }
}

fn bits(points: usize) -> u32 {
    points.next_power_of_two().ilog2()
}

impl<Key: Words> StateSpace for ClassSet<Key> {
    type State = Key;
    type Move = ();

    fn moves(&self, key: &Key, mut visit: impl FnMut((), Key)) {
        let (pattern, mut next, mut tied) = (self.pattern(key), Vec::new(), Vec::new());
        for turn in 0..self.moves.len() {
            if self.step(&pattern, turn, &mut next) {
                visit((), self.key(&next, &mut tied));
            }
        }
    }

    fn is_goal(&self, _: &Key) -> bool {
        false
    }

    fn bytes(&self, key: &Key) -> usize {
        key.bytes()
    }
}

/// The spheres round a goal, counted by symmetry.
#[derive(Clone, Debug)]
pub struct ClassCounts {
    /// How many states lie at each distance.
    pub sizes: Vec<u64>,
    /// Whether those are all.
    pub is_complete: bool,
    /// If so, shortest solutions of some of the farthest, no two of them conjugate.
    pub antipodes: Vec<Vec<usize>>,
}

impl ClassCounts {
    /// Counts as far as `depth`, or until it is stopped. Each move must have its inverse, and counts 1.
    /// States that differ by one of `holdings` made before them are the same; those must form a group.
    pub fn new(
        moves: &MoveSet,
        goal: &Goal,
        holdings: &[Perm],
        (depth, antipodes): (usize, usize),
        memory: u64,
        control: &Control,
    ) -> Result<Self, Error> {
        let pieces = PieceOrbits::new(moves, goal);
        let widths = pieces
            .orbits
            .iter()
            .flat_map(|it| std::iter::repeat_n(bits(it.points.len()), it.slots()));
        let place = |(words, shift), bits| {
            if shift + bits > 64 { (words + 1, bits) } else { (words, shift + bits) }
        };
        match widths.fold((1, TIE_BITS), place).0 {
            ..=2 => ClassSet::new(moves, &pieces, holdings, [0; 2])
                .count(depth, memory, antipodes, control),
            words => ClassSet::new(moves, &pieces, holdings, Box::<[u64]>::from(vec![0; words]))
                .count(depth, memory, antipodes, control),
        }
    }
}
