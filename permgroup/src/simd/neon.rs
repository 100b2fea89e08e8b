//! NEON, where a shuffle is four table look-ups.

use std::arch::aarch64::*;

use super::{Lanes, Vector, sealed::Sealed};

/// Proof that the CPU has NEON.
#[derive(Clone, Copy, Debug)]
pub(super) struct Neon(());

impl Neon {
    pub(super) fn detect() -> Option<Self> {
        (cfg!(target_endian = "little") && std::arch::is_aarch64_feature_detected!("neon"))
            .then_some(Self(()))
    }

    /// One bit from each lane of all ones or all zeros. NEON has no instruction for this, so each
    /// lane keeps its own bit, and neighbours are added.
    #[inline(always)]
    fn bits(self, [a, b, c, d]: [uint8x16_t; 4]) -> u64 {
        // SAFETY: `self` proves NEON.
        unsafe {
            let weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
            let low = vpaddq_u8(vandq_u8(a, weights), vandq_u8(b, weights));
            let high = vpaddq_u8(vandq_u8(c, weights), vandq_u8(d, weights));
            let nibbles = vpaddq_u8(low, high);
            vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(nibbles, nibbles)))
        }
    }
}

impl Sealed for Neon {}

impl Vector for Neon {
    type Register = uint8x16x4_t;

    #[inline(always)]
    fn load(self, lanes: &Lanes) -> uint8x16x4_t {
        // SAFETY: `self` proves NEON, and the reference covers the 64 bytes read.
        unsafe { vld1q_u8_x4(lanes.as_ptr()) }
    }

    #[inline(always)]
    fn store(self, register: uint8x16x4_t) -> Lanes {
        let mut lanes = [0; 64];
        // SAFETY: `self` proves NEON, and `lanes` covers the 64 bytes written.
        unsafe { vst1q_u8_x4(lanes.as_mut_ptr(), register) };
        lanes
    }

    #[inline(always)]
    fn shuffle(self, table: uint8x16x4_t, index: uint8x16x4_t) -> uint8x16x4_t {
        let uint8x16x4_t(a, b, c, d) = index;
        // SAFETY: `self` proves NEON.
        unsafe {
            uint8x16x4_t(
                vqtbl4q_u8(table, a),
                vqtbl4q_u8(table, b),
                vqtbl4q_u8(table, c),
                vqtbl4q_u8(table, d),
            )
        }
    }

    #[inline(always)]
    fn overlap(self, a: uint8x16x4_t, b: uint8x16x4_t) -> u64 {
        // SAFETY: `self` proves NEON.
        self.bits(unsafe {
            [vtstq_u8(a.0, b.0), vtstq_u8(a.1, b.1), vtstq_u8(a.2, b.2), vtstq_u8(a.3, b.3)]
        })
    }

    #[inline(always)]
    fn differ(self, a: uint8x16x4_t, b: uint8x16x4_t) -> u64 {
        // SAFETY: `self` proves NEON.
        !self.bits(unsafe {
            [vceqq_u8(a.0, b.0), vceqq_u8(a.1, b.1), vceqq_u8(a.2, b.2), vceqq_u8(a.3, b.3)]
        })
    }

    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}
