//! Coordinates: numbers read off a cube, with tables of what turns and symmetries do to them.

use super::{FLIPS, PACKED_TURNS, Packed, SYMMETRIES};
use crate::solve::rules::{EVERY_TURN, TURNS, each};

/// The part of a table's index that is not divided by symmetry, and so must follow it.
pub(crate) trait Side: Sync {
    /// One more than the largest value.
    fn len(&self) -> usize;

    /// The value after a turn, which is given by its place among the coordinate's turns.
    fn turned(&self, value: usize, column: usize) -> usize;

    /// The value as one of [`SYMMETRIES`] shows it.
    fn viewed(&self, value: usize, symmetry: usize) -> usize;

    /// A turn and then a view, for many values.
    fn turned_and_viewed(&self, column: usize, symmetry: usize) -> impl Fn(usize) -> usize;
}

/// A coordinate with fewer than 2¹⁶ values.
#[derive(Debug)]
pub(crate) struct Coordinate {
    len: usize,
    columns: usize,
    /// By value, then by turn.
    turned: Vec<u16>,
    /// By symmetry, then by value.
    viewed: Vec<u16>,
}

impl Coordinate {
    /// Tables for the `len` values that `read` takes under `turns`, and for the masked `symmetries`.
    pub(crate) fn new(
        len: usize,
        read: impl Fn(&Packed) -> usize,
        turns: u32,
        symmetries: u32,
    ) -> Coordinate {
        Self::with_samples(len, read, turns, symmetries, |_, _| ())
    }

    /// As `new`, and calls `sample(value, cube)` with a cube for each value.
    pub(crate) fn with_samples(
        len: usize,
        read: impl Fn(&Packed) -> usize,
        turns: u32,
        symmetries: u32,
        mut sample: impl FnMut(usize, &Packed),
    ) -> Coordinate {
        let columns = turns.count_ones() as usize;
        let views = (u32::BITS - symmetries.leading_zeros()) as usize;
        let (mut turned, mut viewed) = (vec![0; len * columns], vec![0; len * views]);
        let (mut seen, mut waiting) = (vec![false; len], vec![Packed::SOLVED]);
        seen[read(&Packed::SOLVED)] = true;
        while let Some(cube) = waiting.pop() {
            let value = read(&cube);
            sample(value, &cube);
            for symmetry in each(symmetries) {
                viewed[symmetry * len + value] = read(&SYMMETRIES[symmetry].view(&cube)) as u16;
            }
            for (column, turn) in each(turns).enumerate() {
                let next = cube.then(&PACKED_TURNS[turn]);
                let reading = read(&next);
                turned[value * columns + column] = reading as u16;
                if !std::mem::replace(&mut seen[reading], true) {
                    waiting.push(next);
                }
            }
        }
        Coordinate { len, columns, turned, viewed }
    }
}

impl Side for Coordinate {
    #[inline(always)]
    fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn turned(&self, value: usize, column: usize) -> usize {
        usize::from(self.turned[value * self.columns + column])
    }

    #[inline(always)]
    fn viewed(&self, value: usize, symmetry: usize) -> usize {
        usize::from(self.viewed[symmetry * self.len + value])
    }

    #[inline(always)]
    fn turned_and_viewed(&self, column: usize, symmetry: usize) -> impl Fn(usize) -> usize {
        let (turned, viewed) = (&self.turned[column..], &self.viewed[symmetry * self.len..]);
        let columns = self.columns;
        move |value| usize::from(viewed[usize::from(turned[value * columns])])
    }
}

/// Where the slice edges are and which edges are flipped, as `slice * FLIPS + flip`.
///
/// A symmetry moves the flips about, and may also flip edges by where the slice edges are. The two
/// effects combine by exclusive or, so a million values need only two small tables.
#[derive(Debug)]
pub(crate) struct Edges {
    pub(crate) slice: Coordinate,
    pub(crate) flip: Coordinate,
    /// By slice, then by symmetry: the view of the cube that has this slice and no flip.
    unflipped: Vec<[u32; 16]>,
    /// By symmetry, then by flip: the view of the cube that has this flip and is otherwise solved.
    flips: Vec<[u16; FLIPS]>,
    /// The same for the low six bits of a flip, and for the rest. These stay in the first cache.
    halves: [[[u16; 64]; 2]; 16],
}

impl Edges {
    /// `read` tells at least the places of the slice edges, in `slices` values.
    pub(crate) fn new(slices: usize, read: impl Fn(&Packed) -> usize) -> Edges {
        let flip = Coordinate::new(FLIPS, |cube| cube.bits().flip(), EVERY_TURN, 0);
        let flips = SYMMETRIES.iter().map(|symmetry| {
            std::array::from_fn(|flip| symmetry.view(&Packed::flipped(flip)).bits().flip() as u16)
        });
        let mut unflipped = vec![[0; 16]; slices];
        let slice = Coordinate::with_samples(slices, &read, EVERY_TURN, 0, |slice, cube| {
            let cube = cube.then(&Packed::flipped(cube.bits().flip()));
            let views = SYMMETRIES.each_ref().map(|symmetry| symmetry.view(&cube));
            unflipped[slice] = views.map(|view| (read(&view) * FLIPS + view.bits().flip()) as u32);
        });
        let flips: Vec<[u16; FLIPS]> = flips.collect();
        let halves = std::array::from_fn(|symmetry| {
            [0, 6].map(|shift| std::array::from_fn(|bits| flips[symmetry][(bits << shift) % FLIPS]))
        });
        Edges { slice, flip, unflipped, flips, halves }
    }

    #[inline(always)]
    pub(crate) fn view(&self, slice: usize, flip: usize, symmetry: usize) -> usize {
        let [low, high] = &self.halves[symmetry % 16];
        self.unflipped[slice][symmetry % 16] as usize
            ^ usize::from(low[flip % 64] ^ high[flip / 64 % 64])
    }
}

impl Side for Edges {
    #[inline(always)]
    fn len(&self) -> usize {
        self.slice.len * FLIPS
    }

    #[inline(always)]
    fn turned(&self, value: usize, column: usize) -> usize {
        self.slice.turned(value / FLIPS, column) * FLIPS + self.flip.turned(value % FLIPS, column)
    }

    #[inline(always)]
    fn viewed(&self, value: usize, symmetry: usize) -> usize {
        self.view(value / FLIPS, value % FLIPS, symmetry)
    }

    #[inline(always)]
    fn turned_and_viewed(&self, column: usize, symmetry: usize) -> impl Fn(usize) -> usize {
        let (slices, unflipped) = (self.slice.turned.as_chunks::<TURNS>().0, &self.unflipped[..]);
        let (flips, views) =
            (&self.flip.turned.as_chunks::<TURNS>().0[..FLIPS], &self.flips[symmetry]);
        assert!(column < TURNS);
        move |value| {
            let (slice, flip) = (slices[value / FLIPS][column], flips[value % FLIPS][column]);
            unflipped[usize::from(slice)][symmetry % 16] as usize
                ^ usize::from(views[usize::from(flip) % FLIPS])
        }
    }
}
