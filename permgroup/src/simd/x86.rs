//! AVX-512 VBMI, where a shuffle is one instruction, and AVX2, where it is six or eight, put together.

use std::arch::x86_64::*;

use super::{Lanes, Vector, sealed::Sealed};

/// Proof that the CPU has AVX2 and the bit instructions that came with it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    /// Each 16 bytes of a register, twice over, as a shuffle reaches only within 16.
    #[inline(always)]
    fn quarters(self, half: __m256i) -> [__m256i; 2] {
        // SAFETY: `self` proves AVX2.
        unsafe {
            [
                _mm256_permute2x128_si256::<0x00>(half, half),
                _mm256_permute2x128_si256::<0x11>(half, half),
            ]
        }
    }

    /// The same from memory, where the load does the doubling.
    #[inline(always)]
    fn broadcast(self, table: &Lanes) -> [__m256i; 4] {
        let [a, b, c, d]: [__m128i; 4] = bytemuck::cast(*table);
        // SAFETY: `self` proves AVX2.
        unsafe {
            [
                _mm256_broadcastsi128_si256(a),
                _mm256_broadcastsi128_si256(b),
                _mm256_broadcastsi128_si256(c),
                _mm256_broadcastsi128_si256(d),
            ]
        }
    }

    /// Looks up 32 indexes in 32 bytes: each 16 are shuffled, and bit 4 picks one.
    #[inline(always)]
    fn in_half(self, table: __m256i, index: __m256i) -> __m256i {
        let [low, high] = self.quarters(table);
        // SAFETY: `self` proves AVX2.
        unsafe {
            let (low, high) = (_mm256_shuffle_epi8(low, index), _mm256_shuffle_epi8(high, index));
            _mm256_blendv_epi8(low, high, _mm256_slli_epi16::<3>(index))
        }
    }

    /// Looks up 32 indexes in four quarters. A negative index gives 0, so each quarter adds its
    /// difference from the one before to the indexes that reach it, which is quicker than blending.
    #[inline(always)]
    fn in_quarters(self, [a, b, c, d]: [__m256i; 4], index: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let first = _mm256_shuffle_epi8(a, index);
            let second = _mm256_shuffle_epi8(
                _mm256_xor_si256(a, b),
                _mm256_sub_epi8(index, _mm256_set1_epi8(16)),
            );
            let third = _mm256_shuffle_epi8(
                _mm256_xor_si256(b, c),
                _mm256_sub_epi8(index, _mm256_set1_epi8(32)),
            );
            let fourth = _mm256_shuffle_epi8(
                _mm256_xor_si256(c, d),
                _mm256_sub_epi8(index, _mm256_set1_epi8(48)),
            );
            _mm256_xor_si256(_mm256_xor_si256(first, second), _mm256_xor_si256(third, fourth))
        }
    }

    /// Looks up 32 indexes in three quarters. With so few, blending makes the shorter chain.
    #[inline(always)]
    fn in_thirds(self, [a, b, c]: [__m256i; 3], index: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let past_first = _mm256_cmpgt_epi8(index, _mm256_set1_epi8(15));
            let past_second = _mm256_cmpgt_epi8(index, _mm256_set1_epi8(31));
            let early = _mm256_blendv_epi8(
                _mm256_shuffle_epi8(a, index),
                _mm256_shuffle_epi8(b, index),
                past_first,
            );
            _mm256_blendv_epi8(early, _mm256_shuffle_epi8(c, index), past_second)
        }
    }
}

impl Sealed for Avx2 {}

impl Vector for Avx2 {
    type Register = [__m256i; 2];

    #[inline(always)]
    fn load(self, lanes: &Lanes) -> Self::Register {
        bytemuck::cast(*lanes)
    }

    #[inline(always)]
    fn store(self, register: Self::Register) -> Lanes {
        bytemuck::cast(register)
    }

    #[inline(always)]
    fn shuffle(self, table: Self::Register, index: Self::Register) -> Self::Register {
        let ([a, b], [c, d]) = (self.quarters(table[0]), self.quarters(table[1]));
        [self.in_quarters([a, b, c, d], index[0]), self.in_quarters([a, b, c, d], index[1])]
    }

    #[inline(always)]
    fn look_up(self, table: &Lanes, index: Self::Register) -> Self::Register {
        let table = self.broadcast(table);
        [self.in_quarters(table, index[0]), self.in_quarters(table, index[1])]
    }

    #[inline(always)]
    fn look_up_narrow(self, table: &Lanes, [low, high]: Self::Register) -> Self::Register {
        let [a, b, c, _] = self.broadcast(table);
        // The last 16 lanes point at themselves, so the table's upper half serves as it lies.
        [self.in_thirds([a, b, c], low), self.in_thirds([a, b, self.load(table)[1]], high)]
    }

    #[inline(always)]
    fn shuffle_halves(self, table: Self::Register, index: Self::Register) -> Self::Register {
        [self.in_half(table[0], index[0]), self.in_half(table[1], index[1])]
    }

    #[inline(always)]
    fn overlap(self, a: Self::Register, b: Self::Register) -> u64 {
        // SAFETY: `self` proves AVX2.
        let common = unsafe { [_mm256_and_si256(a[0], b[0]), _mm256_and_si256(a[1], b[1])] };
        self.differ(common, self.load(&[0; 64]))
    }

    #[inline(always)]
    fn differ(self, a: Self::Register, b: Self::Register) -> u64 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(a[0], b[0])) as u32;
            let high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(a[1], b[1])) as u32;
            !(u64::from(high) << 32 | u64::from(low))
        }
    }

    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn inside<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` proves these features.
        unsafe { inside(work) }
    }
}

/// Proof that the CPU has AVX-512 with byte permutes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let present = Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi");
        present.then_some(Self(()))
    }
}

impl Sealed for Avx512 {}

impl Vector for Avx512 {
    type Register = __m512i;

    #[inline(always)]
    fn load(self, lanes: &Lanes) -> __m512i {
        // SAFETY: `self` proves AVX-512, and the reference covers the 64 bytes read.
        unsafe { _mm512_loadu_si512(lanes.as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, register: __m512i) -> Lanes {
        // SAFETY: both are 64 bytes, and any bytes are valid lanes.
        unsafe { std::mem::transmute(register) }
    }

    #[inline(always)]
    fn shuffle(self, table: __m512i, index: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512 VBMI.
        unsafe { _mm512_permutexvar_epi8(index, table) }
    }

    #[inline(always)]
    fn overlap(self, a: __m512i, b: __m512i) -> u64 {
        // SAFETY: `self` proves AVX-512 BW.
        unsafe { _mm512_test_epi8_mask(a, b) }
    }

    #[inline(always)]
    fn differ(self, a: __m512i, b: __m512i) -> u64 {
        // SAFETY: `self` proves AVX-512 BW.
        unsafe { _mm512_cmpneq_epi8_mask(a, b) }
    }

    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(
            enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,avx2,bmi1,bmi2,lzcnt,popcnt"
        )]
        fn inside<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` proves these features.
        unsafe { inside(work) }
    }
}
