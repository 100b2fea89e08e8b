//! Which place of one orbit is joined to which of another, as the two wings of a big cube's edge are.
//!
//! A matching is a permutation, which a move multiplies from both sides. Its key has four bits for each
//! place of the first orbit, and its number is its Lehmer code. Where every move is even, the code's last
//! digit is left out.

use itertools::iproduct;

use super::KeyMoves;
use crate::Perm;
use crate::group::orbits::orbits;
use crate::simd::{self, Kernel, Vector};

/// The factorial of one more does not fit a coordinate.
const MOST_PAIRS: usize = 12;
const IN_ORDER: u64 = 0xfedc_ba98_7654_3210;

/// The solved matching is 0.
#[derive(Debug)]
pub(crate) struct Matchings {
    pairs: Vec<[usize; 2]>,
    /// For each place, its orbit, and which pair is at home there.
    homes: Vec<Option<(usize, usize)>>,
    are_even: bool,
    /// Those of a number's digits, from the highest. Those that are left out have 1.
    radices: [u32; MOST_PAIRS - 1],
    pub(super) moves: KeyMoves,
}

impl Matchings {
    /// `None` unless the `blocks` are pairs that fill two orbits, with a point in each.
    pub(crate) fn new(blocks: &[Vec<usize>], moves: &[Perm], degree: usize) -> Option<Self> {
        let (first, count) = (*blocks.first()?.first()?, blocks.len());
        let side = orbits(moves, degree).into_iter().find(|orbit| orbit.contains(&first))?;
        let pair = |block: &Vec<usize>| {
            let [a, b] = *block.as_array().filter(|_| count <= MOST_PAIRS)?;
            Some(if side.contains(&a) { [a, b] } else { [b, a] })
        };
        let pairs: Vec<_> = blocks.iter().map(pair).collect::<Option<_>>()?;
        let mut homes = vec![None; degree];
        iproduct!(0..2, 0..count).for_each(|(side, at)| homes[pairs[at][side]] = Some((side, at)));
        let on_side = |turn: &Perm, side: usize| {
            let home = |pair: &[usize; 2]| homes[turn.image(pair[side])].filter(|it| it.0 == side);
            let images: Vec<_> = pairs.iter().map(|it| Some(home(it)?.1)).collect::<Option<_>>()?;
            Perm::from_images(images).ok()
        };
        let both = |turn: &Perm| Some([on_side(turn, 0)?, on_side(turn, 1)?]);
        let sides: Vec<_> = moves.iter().map(both).collect::<Option<_>>()?;
        let moves = KeyMoves::new((count, 4), sides.len(), |at, digit, turn| {
            let [places, digits] = &sides[turn];
            (digits.image(digit) as u64) << (4 * places.image(at))
        });
        let are_even = sides.iter().all(|[places, digits]| places.sign() == digits.sign());
        let radix = |at: usize| count.saturating_sub(at).max(1) as u32;
        let radices =
            std::array::from_fn(|at| if are_even && radix(at) == 2 { 1 } else { radix(at) });
        Some(Self { pairs, homes, are_even, radices, moves })
    }

    pub(crate) fn size(&self) -> usize {
        self.radices.iter().product::<u32>() as usize
    }

    /// The number of the matching that an element with these images makes, if it makes one that the moves can.
    pub(crate) fn locate(&self, image: impl Fn(usize) -> usize) -> Option<u32> {
        let key = self.pairs.iter().try_fold(0, |key, pair| {
            let [a, b] = pair.map(|point| self.homes.get(image(point)).copied().flatten());
            let ((0, at), (1, digit)) = (a.min(b)?, a.max(b)?) else { return None };
            Some(key | (digit as u64) << (4 * at))
        })?;
        Some(self.number(key)).filter(|&number| self.key(number) == key)
    }

    #[inline(always)]
    pub(crate) fn number(&self, mut key: u64) -> u32 {
        // For each digit, how many smaller ones are still to come.
        let (mut smaller, mut number) = (IN_ORDER, 0u64);
        for radix in self.radices {
            let shift = 4 * (key % 16);
            let digit = smaller >> shift & if radix > 1 { 15 } else { 0 };
            number = u64::from(number as u32) * u64::from(radix) + digit;
            smaller = smaller.wrapping_sub(0x1111_1111_1111_1110 << shift);
            key >>= 4;
        }
        number as u32
    }

    /// Appends a digit to each of `numbers`: the number of a key.
    pub(crate) fn number_all(&self, keys: &[u64], numbers: &mut [u64]) {
        struct NumberAll<'a>(&'a Matchings, &'a [u64], &'a mut [u64]);

        impl Kernel for NumberAll<'_> {
            type Output = ();

            #[inline(always)]
            fn run<V: Vector>(self, _: V) {
                let size = self.0.size() as u64;
                for (&key, number) in self.1.iter().zip(self.2) {
                    *number = *number * size + u64::from(self.0.number(key));
                }
            }
        }
        simd::dispatch(NumberAll(self, keys, numbers));
    }

    #[inline]
    pub(crate) fn key(&self, mut number: u32) -> u64 {
        let (count, mut code) = (self.pairs.len(), [0; MOST_PAIRS + 1]);
        // Over a fixed range, so that each division is by a constant.
        for radix in 2..MOST_PAIRS as u32 + 1 {
            if radix > 2 || !self.are_even {
                (number, code[radix as usize]) = (number / radix, number % radix);
            }
        }
        if self.are_even {
            code[2] = code.iter().sum::<u32>() % 2;
        }
        let (mut left, mut key) = (IN_ORDER, 0);
        for at in 0..count {
            let below = (1 << (4 * code[count - at])) - 1;
            key |= ((left >> (4 * code[count - at])) % 16) << (4 * at);
            left = left & below | left >> 4 & !below;
        }
        key
    }
}
