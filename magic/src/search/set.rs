//! Sets of small numbers, a bit for each.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

/// A set of numbers below `64 * W`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Set<const W: usize>([u64; W]);

impl<const W: usize> Set<W> {
    pub(super) const EMPTY: Self = Self([0; W]);
    /// The greatest number that fits.
    pub(super) const TOP: i32 = 64 * W as i32 - 1;

    /// Empty if the number does not fit.
    #[inline(always)]
    pub(super) fn single(number: i32) -> Self {
        Self(from_fn(|word| u64::from(number >> 6 == word as i32) << (number & 63)))
    }

    /// The numbers from `low` to `high`, as far as they fit.
    #[inline(always)]
    pub(super) fn between(low: i32, high: i32) -> Self {
        let from = |least: i32, word: usize| {
            u64::MAX.unbounded_shl((least - 64 * word as i32).max(0) as u32)
        };
        Self(from_fn(|word| from(low, word) & !from(high + 1, word)))
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    pub(super) fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Of a set that is not empty.
    #[inline(always)]
    pub(super) fn least(self) -> i32 {
        let word = (0..W - 1).find(|&word| self.0[word] != 0).unwrap_or(W - 1);
        64 * word as i32 + self.0[word].trailing_zeros() as i32
    }

    /// Of a set that is not empty.
    #[inline(always)]
    pub(super) fn greatest(self) -> i32 {
        let word = (1..W).rfind(|&word| self.0[word] != 0).unwrap_or(0);
        64 * word as i32 + 63 - self.0[word].leading_zeros() as i32
    }

    /// Each `x` becomes `TOP - x`.
    #[inline(always)]
    pub(super) fn reversed(self) -> Self {
        Self(from_fn(|word| self.0[W - 1 - word].reverse_bits()))
    }

    /// Each `x` becomes `x + by`, if that fits.
    #[inline(always)]
    pub(super) fn shifted(self, by: i32) -> Self {
        let (words, bits) = (by >> 6, (by & 63) as u32);
        let word = |at: i32| self.0.get(at as usize).copied().unwrap_or(0);
        Self(from_fn(|at| {
            let from = at as i32 - words;
            word(from) << bits | word(from - 1).unbounded_shr(64 - bits)
        }))
    }

    /// The members in ascending order. From the back, they descend.
    #[inline(always)]
    pub(super) fn iter(self) -> Members<W> {
        Members(self)
    }
}

pub(super) struct Members<const W: usize>(Set<W>);

impl<const W: usize> Iterator for Members<W> {
    type Item = i32;

    #[inline(always)]
    fn next(&mut self) -> Option<i32> {
        let (at, word) = self.0.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros();
        *word &= *word - 1;
        Some(64 * at as i32 + bit as i32)
    }
}

impl<const W: usize> DoubleEndedIterator for Members<W> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<i32> {
        let greatest = (!self.0.is_empty()).then(|| self.0.greatest())?;
        self.0 = self.0 - Set::single(greatest);
        Some(greatest)
    }
}

impl<const W: usize> FromIterator<i32> for Set<W> {
    fn from_iter<I: IntoIterator<Item = i32>>(numbers: I) -> Self {
        numbers.into_iter().fold(Self::EMPTY, |set, number| set | Self::single(number))
    }
}

impl<const W: usize> BitAnd for Set<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const W: usize> BitOr for Set<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const W: usize> Sub for Set<W> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & !other.0[word]))
    }
}

#[cfg(test)]
mod tests {
    use itertools::assert_equal;

    use super::*;

    #[test]
    fn sets_move_as_their_members_do() {
        let members = [0, 5, 63, 64, 100, 191];
        let set: Set<3> = members.into_iter().collect();
        let fitting = |numbers: [i32; 6]| numbers.into_iter().filter(|x| (0..192).contains(x));
        for by in -300..300 {
            assert_equal(set.shifted(by).iter(), fitting(members.map(|x| x + by)));
            assert_equal(Set::<3>::between(by, by + 70).iter(), by.max(0)..(by + 71).min(192));
        }
        assert_equal(set.reversed().iter().rev(), members.map(|x| 191 - x));
    }
}
