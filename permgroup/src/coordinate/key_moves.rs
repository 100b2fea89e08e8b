//! Moves on states that are packed in a word, a byte at a look-up.

use itertools::{Itertools, iproduct};

use crate::simd::{self, Kernel, Vector};

/// What each move makes of each part of a key. The images of the parts have no bit in common.
#[derive(Debug)]
pub(crate) struct KeyMoves {
    /// For each part and each value of it, a row with an entry for each move.
    images: Vec<u64>,
    moves: usize,
    /// The bits of a part, at most eight.
    part: usize,
    /// For each move that changes no digit: the bits that it rotates alike, and how far. Vectors do that.
    rotations: Vec<Option<Vec<(u64, u32)>>>,
}

impl KeyMoves {
    /// For keys of `digits` digits with `bits` bits each. `image` is given a place, its digit and a move.
    pub(crate) fn new(
        (digits, bits): (usize, usize),
        moves: usize,
        image: impl Fn(usize, usize, usize) -> u64,
    ) -> Self {
        let each = 8 / bits;
        let parts = iproduct!((0..digits).step_by(each), 0..256usize, 0..moves);
        let images = parts.map(|(first, value, turn)| {
            let digit = |at: usize| (value >> ((at - first) * bits)) % (1 << bits);
            (first..digits.min(first + each)).fold(0, |key, at| key | image(at, digit(at), turn))
        });
        let rotations = |turn: usize| {
            let rotation = |at: usize| {
                let one = Some(image(at, 1, turn)).filter(|one| one.is_power_of_two())?;
                // A digit that is never used has no image.
                let is_kept =
                    |digit| [0, one.wrapping_mul(digit as u64)].contains(&image(at, digit, turn));
                let by = (64 + one.ilog2() - (at * bits) as u32) % 64;
                (0..1 << bits).all(is_kept).then_some((by, ((1 << bits) - 1) << (at * bits)))
            };
            let mut masks = [0; 64];
            (0..digits)
                .try_for_each(|at| rotation(at).map(|(by, mask)| masks[by as usize] |= mask))?;
            Some(masks.into_iter().zip(0..).filter(|&(mask, _)| mask != 0).collect())
        };
        let rotations = (0..moves).map(rotations).collect_vec();
        Self { images: images.collect(), moves, part: each * bits, rotations }
    }

    /// How many moves there are.
    pub(crate) fn len(&self) -> usize {
        self.moves
    }

    pub(crate) fn bytes(&self) -> u64 {
        8 * self.images.len() as u64
    }

    /// The row of each part of `key`.
    #[inline(always)]
    fn rows(&self, key: u64) -> impl Iterator<Item = &[u64]> {
        let parts = self.images.chunks_exact(256 * self.moves).zip((0..).step_by(self.part));
        parts.map(move |(images, shift)| {
            &images[(key >> shift) as usize % (1 << self.part) * self.moves..][..self.moves]
        })
    }

    /// The key after a move.
    #[inline(always)]
    pub(crate) fn moved(&self, key: u64, turn: usize) -> u64 {
        self.rows(key).fold(0, |moved, row| moved | row[turn])
    }

    /// Sets in `moved` the bits of one key after each move.
    #[inline(always)]
    pub(crate) fn by_each_move(&self, key: u64, moved: &mut [u64]) {
        for row in self.rows(key) {
            moved.iter_mut().zip(row).for_each(|(moved, image)| *moved |= image);
        }
    }

    /// Gives `number` the keys after one move, a run at a time, with their part of `numbers`. Each stage has
    /// a loop of its own, so that the look-ups for many keys overlap.
    #[inline(always)]
    pub(crate) fn of_each_key(
        &self,
        keys: impl Iterator<Item = u64> + Clone,
        turn: usize,
        numbers: &mut [u64],
        number: impl Fn(&[u64], &mut [u64]),
    ) {
        const RUN: usize = 256;
        for (run, numbers) in numbers.chunks_mut(RUN).enumerate() {
            let (moved, mask) = (&mut [0; RUN][..numbers.len()], (1 << self.part) - 1);
            let keys = keys.clone().skip(RUN * run);
            if let Some(rotations) = &self.rotations[turn] {
                let own = &mut [0; RUN][..moved.len()];
                own.iter_mut().set_from(keys);
                simd::dispatch(RotateAll(rotations, own, moved));
            } else {
                for (images, shift) in
                    self.images.chunks_exact(256 * self.moves).zip((0..).step_by(self.part))
                {
                    for (moved, key) in moved.iter_mut().zip(keys.clone()) {
                        *moved |= images[(key >> shift & mask) as usize * self.moves + turn];
                    }
                }
            }
            number(moved, numbers);
        }
    }
}

struct RotateAll<'a>(&'a [(u64, u32)], &'a [u64], &'a mut [u64]);

impl Kernel for RotateAll<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, _: V) {
        for &(mask, by) in self.0 {
            self.2
                .iter_mut()
                .zip(self.1)
                .for_each(|(moved, key)| *moved |= (key & mask).rotate_left(by));
        }
    }
}
