//! The plain twin of the vector paths.

use super::{Lanes, Vector, sealed::Sealed};

#[derive(Clone, Copy, Debug)]
pub(super) struct Portable;

impl Sealed for Portable {}

/// Bit `i` is set where `combine` leaves lane `i` other than zero. Works on eight lanes at a time.
#[inline(always)]
fn nonzero(a: Lanes, b: Lanes, combine: impl Fn(u64, u64) -> u64) -> u64 {
    const LOW_SEVEN: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    const GATHER_TOP_BITS: u64 = 0x0002_0408_1020_4081;
    let words = a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0);
    words.enumerate().fold(0, |bits, (at, (a, b))| {
        let word = combine(u64::from_le_bytes(*a), u64::from_le_bytes(*b));
        let tops = (((word & LOW_SEVEN) + LOW_SEVEN) | word) & !LOW_SEVEN;
        bits | (tops.wrapping_mul(GATHER_TOP_BITS) >> 56) << (8 * at)
    })
}

impl Vector for Portable {
    type Register = Lanes;

    #[inline(always)]
    fn load(self, lanes: &Lanes) -> Lanes {
        *lanes
    }

    #[inline(always)]
    fn store(self, register: Lanes) -> Lanes {
        register
    }

    #[inline(always)]
    fn shuffle(self, table: Lanes, index: Lanes) -> Lanes {
        index.map(|lane| table[usize::from(lane % 64)])
    }

    #[inline(always)]
    fn overlap(self, a: Lanes, b: Lanes) -> u64 {
        nonzero(a, b, |a, b| a & b)
    }

    #[inline(always)]
    fn differ(self, a: Lanes, b: Lanes) -> u64 {
        nonzero(a, b, |a, b| a ^ b)
    }

    #[inline(never)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}
