//! The arrangements of one orbit's pieces, numbered by counting, so that like pieces cost nothing extra.
//!
//! A key has a digit for each slot: the colour on its first sticker. Its number is its place in a
//! dictionary of all keys, which is the sum, over the slots, of the keys that go on with a smaller digit
//! (Cover, "Enumerative source encoding", 1973). That depends only on which pieces are left, so a small
//! automaton adds it up, several slots at a look-up. A move acts on a key a byte at a time.

use itertools::{Itertools, chain, iproduct};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::dictionary::{Branches, Dictionary};
use super::{Graph, KeyMoves};
use crate::Perm;
use crate::moves::PieceOrbit;

/// The most entries of a level of the automaton, unless it reads only one slot, and the most bits it reads.
const MOST_ENTRIES: usize = 1 << 16;
const MOST_BITS: usize = 12;
/// The low bits of an entry say where the next level's entries start, and the rest what to add.
const NEXT_BITS: u32 = 24;
/// For digits that no arrangement has: a sum past every number.
const DEAD: u64 = 1 << 63;

/// How many pieces of each kind are left, and last the twist so far.
type PiecesLeft = Vec<u8>;

/// What the digits mean.
struct DigitMeanings {
    /// By point.
    of_point: Vec<u8>,
    /// By digit: a point that has it, its kind of piece, and its twist if twists add up to none.
    meanings: Vec<(usize, usize, usize)>,
    /// The pieces of each kind.
    counts: Vec<u8>,
    /// What twists are added modulo.
    modulus: usize,
}

impl DigitMeanings {
    fn new(orbit: &PieceOrbit) -> Option<Self> {
        let firsts = orbit.colours.iter().copied().unique().collect_vec();
        let bits = bits_for(firsts.len());
        if orbit.slots() * bits > 64 || firsts.len() > 256 {
            return None;
        }
        let digit = |point: usize| firsts.iter().position(|&it| it == orbit.colours[point]);
        let of_point = (0..orbit.points.len()).filter_map(digit).map(|it| it as u8).collect_vec();
        let round = |point: usize| orbit.mates.iter().map(move |mate| mate[point]);
        let least = |point: usize| round(point).map(|mate| of_point[mate]).min();
        let kinds = firsts.iter().map(|&point| least(point)).unique().collect_vec();
        let kind = |point: usize| kinds.iter().position(|&it| it == least(point)).unwrap_or(0);
        let shows_all = firsts.len() == kinds.len() * orbit.sides();
        let modulus = if orbit.keeps_twist && shows_all { orbit.sides() } else { 1 };
        let twist = |point: usize| round(point).position_min_by_key(|&mate| of_point[mate]);
        let meaning = |&point: &usize| (point, kind(point), twist(point).unwrap_or(0) % modulus);
        let mut counts = vec![0; kinds.len()];
        (0..orbit.slots()).for_each(|slot| counts[kind(slot * orbit.sides())] += 1);
        Some(Self { meanings: firsts.iter().map(meaning).collect(), of_point, counts, modulus })
    }

    /// The arrangements of what is `left`, but for the limit on their twists.
    fn completions(&self, left: &[u8]) -> BigUint {
        let (mut count, mut placed) = (BigUint::from(1u8), 0usize);
        for (kind, &pieces) in left[..self.counts.len()].iter().enumerate() {
            let looks = self.meanings.iter().filter(|meaning| meaning.1 == kind).count();
            for piece in 1..=usize::from(pieces) {
                placed += 1;
                count = count * placed * looks / piece;
            }
        }
        count
    }
}

fn bits_for(digits: usize) -> usize {
    digits.max(2).next_power_of_two().ilog2() as usize
}

/// A level of the automaton, which reads some slots.
#[derive(Debug)]
struct RankLevel {
    shift: u32,
    mask: u64,
    /// By node, and then by the digits that are read.
    entries: Vec<u64>,
}

/// A coordinate of one orbit. The solved arrangement is 0. Some numbers may be out of the moves' reach.
#[derive(Debug)]
pub(crate) struct Arrangements {
    size: usize,
    bits: usize,
    /// Each sticker with its digit, and for each place that is first in its slot, where its digit goes.
    stickers: Vec<(usize, u8)>,
    shifts: Vec<Option<u8>>,
    levels: Vec<RankLevel>,
    /// How many of them add to a number. The last slot is often settled, and only checked.
    adding: usize,
    /// Empty if there are no moves, as keys are then only read.
    dictionary: Dictionary,
    pub(super) moves: KeyMoves,
    is_reversible: bool,
}

impl Arrangements {
    /// How many there are, if their keys fit a word and their numbers half of one.
    pub(crate) fn count(orbit: &PieceOrbit) -> Option<u64> {
        let digits = DigitMeanings::new(orbit)?;
        u32::try_from(digits.completions(&digits.counts) / digits.modulus).ok().map(u64::from)
    }

    /// The bits of a key.
    pub(crate) fn key_bits(orbit: &PieceOrbit) -> usize {
        orbit.slots() * bits_for(orbit.colours.iter().unique().count())
    }

    /// # Panics
    /// If the orbit has no [`count`](Self::count).
    pub(crate) fn new(orbit: &PieceOrbit, moves: &[Perm]) -> Self {
        let size = Self::count(orbit).expect("the arrangements are few") as usize;
        let digits = DigitMeanings::new(orbit).expect("they were counted");
        let (bits, sides) = (bits_for(digits.meanings.len()), orbit.sides());
        let mut shifts = vec![None; orbit.points.iter().max().map_or(0, |last| last + 1)];
        (0..orbit.slots())
            .for_each(|slot| shifts[orbit.points[slot * sides]] = Some((slot * bits) as u8));

        // A slot's digit settles all its stickers, and one of those is moved to a first place.
        let image = |slot: usize, digit: usize, turn: usize| {
            let &(point, ..) = digits.meanings.get(digit)?;
            orbit.mates.iter().find_map(|mate| {
                let shift = shifts[moves[turn].image(orbit.points[mate[slot * sides]])]?;
                Some(u64::from(digits.of_point[mate[point]]) << shift)
            })
        };
        let (levels, branches) = levels(orbit, &digits, bits);
        let adds = |level: &Branches| level.iter().any(|own| own.len() > 1);
        Self {
            size,
            adding: branches.iter().rposition(adds).map_or(0, |last| last + 1),
            bits,
            stickers: orbit.points.iter().copied().zip(digits.of_point.iter().copied()).collect(),
            dictionary: if moves.is_empty() {
                Dictionary::default()
            } else {
                Dictionary::new(&branches, size)
            },
            levels,
            moves: KeyMoves::new((orbit.slots(), bits), moves.len(), |slot, digit, turn| {
                image(slot, digit, turn).unwrap_or(0)
            }),
            shifts,
            is_reversible: super::reversible(moves).is_ok(),
        }
    }

    #[inline(always)]
    pub(crate) fn size(&self) -> usize {
        self.size
    }

    /// The bytes that it takes.
    pub(crate) fn bytes(&self) -> u64 {
        let entries = self.levels.iter().map(|level| level.entries.len()).sum::<usize>();
        8 * entries as u64 + self.moves.bytes() + self.dictionary.bytes()
    }

    /// Each sticker, with its digit.
    pub(crate) fn stickers(&self) -> &[(usize, u8)] {
        &self.stickers
    }

    /// For each bit of a key, the place that it is read from, and which bit of the digit there it is.
    pub(crate) fn bits(&self) -> impl Iterator<Item = (usize, usize)> {
        let places = self
            .shifts
            .iter()
            .positions(Option::is_some)
            .sorted_by_cached_key(|&at| self.shifts[at]);
        iproduct!(places, 0..self.bits)
    }

    /// The number of the arrangement that an element with these images makes, if it makes one.
    #[inline]
    pub(crate) fn locate(&self, image: impl Fn(usize) -> usize) -> Option<u32> {
        let digit = |&(point, digit): &(usize, u8)| match self.shifts.get(image(point)) {
            Some(Some(shift)) => u64::from(digit) << shift,
            _ => 0,
        };
        let number = self.number(self.stickers.iter().map(digit).fold(0, |key, more| key | more));
        (number < self.size as u64).then_some(number as u32)
    }

    /// The number of a key. It is past the size if the key is no arrangement's.
    #[inline(always)]
    pub(crate) fn number(&self, key: u64) -> u64 {
        let (mut number, mut start) = (0, 0);
        for level in &self.levels {
            let entry = level.entries[start + (key >> level.shift & level.mask) as usize];
            (number, start) = (number + (entry >> NEXT_BITS), entry as usize % (1 << NEXT_BITS));
        }
        number
    }

    /// Appends a digit to each of `numbers`: the number of an arrangement's key, from bit `shift` of its word.
    #[inline(always)]
    pub(crate) fn number_all(&self, keys: &[u64], shift: usize, numbers: &mut [u64]) {
        const NEXT: u64 = (1 << NEXT_BITS) - 1;
        numbers.iter_mut().for_each(|number| *number *= (self.size as u64) << NEXT_BITS);
        for RankLevel { shift: more, mask, entries, .. } in &self.levels[..self.adding] {
            for (number, key) in numbers.iter_mut().zip(keys) {
                let digits = key >> (shift as u32 + more) & mask;
                *number = (*number & !NEXT) + entries[((*number & NEXT) + digits) as usize];
            }
        }
        numbers.iter_mut().for_each(|number| *number >>= NEXT_BITS);
    }

    /// The key of a number.
    #[inline(always)]
    pub(crate) fn key(&self, number: u32) -> u64 {
        self.dictionary.key(number)
    }

    /// Appends a digit to each of `numbers`: the number of a key after a move.
    #[inline]
    pub(crate) fn append_all(
        &self,
        keys: impl Iterator<Item = u64> + Clone,
        turn: usize,
        numbers: &mut [u64],
    ) {
        self.moves
            .of_each_key(keys, turn, numbers, |keys, numbers| self.number_all(keys, 0, numbers));
    }

    /// The key after a move.
    #[inline(always)]
    pub(crate) fn moved(&self, key: u64, turn: usize) -> u64 {
        self.moves.moved(key, turn)
    }
}

/// By itself an orbit needs no tuples, and a state is one word.
impl Graph for Arrangements {
    type Node = u64;

    fn size(&self) -> u64 {
        self.size as u64
    }

    fn moves(&self) -> usize {
        self.moves.len()
    }

    #[inline(always)]
    fn node(&self, number: u64) -> u64 {
        self.key(number as u32)
    }

    fn step(&self, &key: &u64, turn: usize) -> u64 {
        self.number(self.moved(key, turn))
    }

    #[inline]
    fn step_all(&self, keys: &[u64], turn: usize, numbers: &mut [u64]) {
        numbers.fill(0);
        self.append_all(keys.iter().copied(), turn, numbers);
    }

    fn reversible(&self) -> bool {
        self.is_reversible
    }
}

fn levels(
    orbit: &PieceOrbit,
    digits: &DigitMeanings,
    bits: usize,
) -> (Vec<RankLevel>, Vec<Branches>) {
    let home = |slot: usize| usize::from(digits.of_point[slot * orbit.sides()]);
    let (kinds, modulus) = (digits.counts.len(), digits.modulus);
    // Twists are counted from those of the solved arrangement, and so must come to none.
    let take = |left: &PiecesLeft, slot: usize, digit: usize| {
        let ((_, kind, twist), mut left) = (digits.meanings[digit], left.clone());
        left[kind] = left[kind].checked_sub(1)?;
        let twist = usize::from(left[kinds]) + twist + modulus - digits.meanings[home(slot)].2;
        left[kinds] = (twist % modulus) as u8;
        (slot + 1 < orbit.slots() || left[kinds] == 0).then_some(left)
    };
    let (mut nodes, mut first) = (vec![[&digits.counts[..], &[0]].concat()], 0);
    let (mut levels, mut all): (Vec<RankLevel>, Vec<Branches>) = Default::default();
    while first < orbit.slots() {
        let fitting = (MOST_ENTRIES / nodes.len()).max(1).ilog2() as usize;
        let slots = (fitting.min(MOST_BITS) / bits).clamp(1, orbit.slots() - first);
        let (width, is_last) = (slots * bits, first + slots == orbit.slots());
        // The nodes of the level before are spaced out, now that this level's width is known.
        for entry in levels.last_mut().into_iter().flat_map(|level| &mut level.entries) {
            *entry += (*entry % (1 << NEXT_BITS)) * ((1 << width) - 1);
        }
        let (mut entries, mut branches) = (vec![DEAD; nodes.len() << width], Vec::new());
        let (mut next_nodes, mut known) =
            (Vec::new(), FxHashMap::<PiecesLeft, (u16, u32)>::default());
        for (node, left) in nodes.into_iter().enumerate() {
            let mut paths = vec![(0, left)];
            for (at, slot) in (first..first + slots).enumerate() {
                // The solved digit comes first, so that the solved arrangement does.
                let others = (0..digits.meanings.len()).filter(|&it| it != home(slot));
                let order = chain!([home(slot)], others);
                let longer = iproduct!(&paths, order).filter_map(|((path, left), digit)| {
                    Some((path | digit << (at * bits), take(left, slot, digit)?))
                });
                paths = longer.collect();
            }
            let (mut before, mut own) = (0, Vec::new());
            for (path, left) in paths {
                let &mut (next, count) = known.entry(left).or_insert_with_key(|left| {
                    let count = digits.completions(left) / if is_last { 1 } else { modulus };
                    next_nodes.push(left.clone());
                    (next_nodes.len() as u16 - 1, count.try_into().unwrap_or(u32::MAX))
                });
                entries[node << width | path] = u64::from(before) << NEXT_BITS | u64::from(next);
                own.push(((path as u64) << (first * bits), next.into()));
                before += count;
            }
            branches.push(own);
        }
        levels.push(RankLevel { shift: (first * bits) as u32, mask: (1 << width) - 1, entries });
        all.push(branches);
        (nodes, first) = (next_nodes, first + slots);
    }
    (levels, all)
}
