//! The inner loops of the count of order 5: ways to take four disjoint triples of given sums from
//! sixteen numbers, and the pairs of such splits that can be the rows and the columns of one square.
//!
//! Splits are indexed by bit: for each line and number, which splits have that number in that line.
//! A few operations on those bits tell which of 512 splits cross a given triple.

use std::array::from_fn;

use permgroup::simd::{Lanes, Vector};

/// The triples that have one sum. Two numbers fix the third, so there are at most 120 / 3.
#[derive(Clone)]
pub(super) struct Triples {
    len: usize,
    members: [[u8; 3]; 64],
    /// The low and the high byte of each as a set.
    bytes: [Lanes; 2],
}

impl Triples {
    pub(super) const NONE: Self = Self { len: 0, members: [[0; 3]; 64], bytes: [[0; 64]; 2] };

    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub(super) fn push(&mut self, [a, b, c]: [usize; 3]) {
        [self.bytes[0][self.len], self.bytes[1][self.len]] =
            u16::to_le_bytes(1 << a | 1 << b | 1 << c);
        self.members[self.len] = [a as u8, b as u8, c as u8];
        self.len += 1;
    }

    /// For each of these triples, which of `others` are disjoint from it.
    #[inline(always)]
    fn disjoint<V: Vector>(&self, cpu: V, others: &Self) -> [u64; 64] {
        let (low, high) = (cpu.load(&others.bytes[0]), cpu.load(&others.bytes[1]));
        let mut disjoint = [0; 64];
        for (at, bits) in disjoint.iter_mut().enumerate().take(self.len) {
            let meet = cpu.overlap(low, cpu.load(&[self.bytes[0][at]; 64]))
                | cpu.overlap(high, cpu.load(&[self.bytes[1][at]; 64]));
            *bits = !meet & ((1 << others.len) - 1);
        }
        disjoint
    }
}

/// A bit for each of 512 splits.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bits([u64; 8]);

/// A list that grows by a triple for each bit of a mask, with few branches to guess wrong.
#[derive(Clone, Default)]
struct Prefixes {
    /// A byte for each line so far: the place of its triple. Only `len` of them count.
    slots: Vec<u32>,
    len: usize,
}

impl Prefixes {
    /// Replaces the list by each of `shorter`, with each triple that `choices` allows it in `line`.
    #[inline(always)]
    fn extend_each<const BURST: usize>(
        &mut self,
        shorter: &[u32],
        line: u32,
        choices: impl Fn([usize; 4]) -> u64,
    ) {
        if self.slots.len() < 64 * shorter.len() {
            self.slots.resize(64 * shorter.len(), 0);
        }
        let (slots, mut len) = (&mut self.slots[..], 0);
        for &prefix in shorter {
            let mut bits = choices(places(prefix));
            let end = len + bits.count_ones() as usize;
            // A burst may write past the end, where the next will write again.
            loop {
                for slot in &mut slots[len..len + BURST] {
                    *slot = prefix | bits.trailing_zeros() << (8 * line);
                    bits &= bits.wrapping_sub(1);
                }
                if bits == 0 {
                    break;
                }
                len += BURST;
            }
            len = end;
        }
        self.len = len;
    }

    #[inline(always)]
    fn list(&self) -> &[u32] {
        &self.slots[..self.len]
    }
}

#[inline(always)]
fn places(prefix: u32) -> [usize; 4] {
    from_fn(|line| (prefix >> (8 * line)) as usize % 64)
}

/// Every way to give each of four lines one of its triples, with no number used twice.
#[derive(Clone, Default)]
pub(super) struct Splits {
    all: Prefixes,
    /// For each 512 splits, each line and each number, those that have the number in the line.
    holders: Vec<[[Bits; 16]; 4]>,
}

/// Memory that is used again and again.
pub(super) struct Scratch {
    prefixes: [Prefixes; 3],
    /// For each triple of each line, the splits that cross it.
    crossers: [[Bits; 64]; 4],
}

impl Scratch {
    pub(super) fn new() -> Self {
        Self { prefixes: Default::default(), crossers: [[Bits::default(); 64]; 4] }
    }
}

impl Splits {
    pub(super) fn len(&self) -> usize {
        self.all.len
    }

    #[inline(always)]
    pub(super) fn find<V: Vector>(&mut self, cpu: V, lines: [&Triples; 4], scratch: &mut Scratch) {
        let [a, b, c, d] = lines;
        let (ab, ac, bc) = (a.disjoint(cpu, b), a.disjoint(cpu, c), b.disjoint(cpu, c));
        let (ad, bd, cd) = (a.disjoint(cpu, d), b.disjoint(cpu, d), c.disjoint(cpu, d));
        let [ones, twos, threes] = &mut scratch.prefixes;
        ones.extend_each::<8>(&[0], 0, |_| (1 << a.len) - 1);
        twos.extend_each::<8>(ones.list(), 1, |[a, ..]| ab[a]);
        threes.extend_each::<6>(twos.list(), 2, |[a, b, ..]| ac[a] & bc[b]);
        self.all.extend_each::<3>(threes.list(), 3, |[a, b, c, _]| ad[a] & bd[b] & cd[c]);
    }

    /// Makes the splits ready to serve as columns.
    #[inline(always)]
    pub(super) fn index<V: Vector>(&mut self, cpu: V, lines: [&Triples; 4]) {
        self.holders.clear();
        self.holders.resize(self.all.len.div_ceil(512), Default::default());
        for (word, start) in (0..self.all.len).step_by(64).enumerate() {
            // There are 64 slots for each prefix, so the last word can be read whole.
            let splits: &[u32; 64] = self.all.slots[start..].first_chunk().expect("whole words");
            let real = u64::MAX >> (start + 64).saturating_sub(self.all.len);
            for (line, holders) in self.holders[word / 8].iter_mut().enumerate() {
                let mut places = [0; 64];
                for (place, split) in places.iter_mut().zip(splits) {
                    *place = (split >> (8 * line)) as u8 % 64;
                }
                for (bytes, holders) in lines[line].bytes.iter().zip(holders.chunks_exact_mut(8)) {
                    let sets = cpu.shuffle(cpu.load(bytes), cpu.load(&places));
                    for (bit, holders) in holders.iter_mut().enumerate() {
                        holders.0[word % 8] = cpu.overlap(sets, cpu.load(&[1 << bit; 64])) & real;
                    }
                }
            }
        }
    }

    /// How many pairs of one of these, as rows, and one of `columns` make a square. `layout` names the
    /// two outer lines and then the two inner ones.
    ///
    /// An outer row meets the outer columns only on the diagonals, so its triple must avoid theirs and
    /// share one number with each inner column. The third then lies in the middle column. An inner
    /// row is the reverse.
    #[inline(always)]
    pub(super) fn crossings(
        &self,
        lines: [&Triples; 4],
        columns: &Self,
        layout: [usize; 4],
        Scratch { crossers, .. }: &mut Scratch,
    ) -> u64 {
        let mut count = 0;
        for holders in &columns.holders {
            for (role, line) in layout.into_iter().enumerate() {
                let [own, twin, other, last] = from_fn(|turn| &holders[layout[role ^ turn]]);
                let triples = &lines[line].members[..lines[line].len];
                for (crossers, triple) in crossers[line].iter_mut().zip(triples) {
                    let [x, y, z] = triple.map(|number| usize::from(number % 16));
                    for word in 0..8 {
                        let any =
                            |line: &[Bits; 16]| line[x].0[word] | line[y].0[word] | line[z].0[word];
                        let odd =
                            |line: &[Bits; 16]| line[x].0[word] ^ line[y].0[word] ^ line[z].0[word];
                        crossers.0[word] = !(any(own) | any(twin)) & odd(other) & odd(last);
                    }
                }
            }
            for &split in self.all.list() {
                let [a, b, c, d] = places(split);
                let [a, b, c, d] =
                    [&crossers[0][a], &crossers[1][b], &crossers[2][c], &crossers[3][d]];
                let all: [u64; 8] = from_fn(|word| a.0[word] & b.0[word] & c.0[word] & d.0[word]);
                if all != [0; 8] {
                    count += tally(all);
                }
            }
        }
        count
    }
}

/// Out of line, since it is rare, and the compiler would otherwise count before it tests.
#[cold]
#[inline(never)]
fn tally(bits: [u64; 8]) -> u64 {
    bits.iter().map(|word| u64::from(word.count_ones())).sum()
}
