//! The algorithms that annealing tries, sorted so that those which cancel with given moves lie together.

use std::ops::Range;

use itertools::{Itertools, chain, iproduct};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::InsertionSearch;
use super::formula::Formula;
use super::sparse;
use super::tangle::Tangle;
use crate::moves::Meeting;

/// About the most stickers that the short algorithms of one kind move, all together.
const MOST_MOVED: usize = 1 << 23;
/// Only so many first letters of an algorithm are looked up.
pub(super) const DEEPEST: usize = 12;

/// Algorithms of one length that move about as many stickers, in the order of their letters.
#[derive(Debug, Default)]
pub(super) struct Shelf {
    pub(super) length: usize,
    words: Vec<u16>,
    /// Where each one's part of `effects` begins, and where the last ends.
    starts: Vec<u32>,
    effects: Vec<[u16; 2]>,
    /// The parities that each one changes.
    pub(super) parities: Vec<u64>,
    /// A trie: from the first algorithm with some letters, their count and one more letter, to all that
    /// begin so.
    branches: FxHashMap<(u32, u16, u16), Range<u32>>,
}

impl Shelf {
    fn new(length: usize, formulas: Vec<(&Formula, u64)>) -> Self {
        let mut shelf = Self { length, starts: vec![0], ..Self::default() };
        let formulas = formulas.into_iter().sorted_by_cached_key(|(formula, _)| &formula.word);
        for ((formula, parities), number) in formulas.zip(0..) {
            shelf.words.extend(&formula.word);
            shelf.effects.extend(&formula.effect);
            shelf.starts.push(shelf.effects.len() as u32);
            shelf.parities.push(parities);
            let mut first = 0;
            for (&letter, depth) in formula.word.iter().take(DEEPEST).zip(0..) {
                let branch = shelf.branches.entry((first, depth, letter)).or_insert(number..number);
                (branch.end, first) = (number + 1, branch.start);
            }
        }
        shelf
    }

    pub(super) fn all(&self) -> Range<u32> {
        0..self.parities.len() as u32
    }

    /// Those of `range`, which share `depth` letters, that go on with `letter`.
    #[inline]
    pub(super) fn narrowed(
        &self,
        range: &Range<u32>,
        depth: usize,
        letter: u16,
    ) -> Option<Range<u32>> {
        self.branches.get(&(range.start, depth as u16, letter)).cloned()
    }

    #[inline]
    pub(super) fn word(&self, number: usize) -> &[u16] {
        &self.words[number * self.length..][..self.length]
    }

    #[inline]
    pub(super) fn effect(&self, number: usize) -> &[[u16; 2]] {
        &self.effects[self.starts[number] as usize..self.starts[number + 1] as usize]
    }
}

/// Layers, their pairs, conjugates and commutators: they move many pieces, but cost little.
fn short(search: &InsertionSearch) -> Vec<Formula> {
    let letters = &search.letters;
    let layers = sparse::layers(letters);
    let moved = layers.iter().map(|layer| layer.effect.len()).sum::<usize>() * layers.len();
    let pairs = iproduct!(&layers, &layers).map(|(a, b)| (&a.word, &b.word)).collect_vec();
    // A stride that shares no factor with the count of layers takes some pairs of each.
    let stride =
        (moved.div_ceil(MOST_MOVED).max(1)..).find(|&it| num_integer::gcd(it, layers.len()) == 1);
    let joined = pairs.par_iter().enumerate().flat_map_iter(|(at, &(a, b))| {
        let tangles = iproduct!(a, b).any(|(&a, &b)| letters.meet(a, b) == Meeting::Nothing);
        let back = |word| letters.undoing(word).collect_vec();
        let (is_drawn, mut words) = (at % stride.unwrap_or(1) == 0, Vec::new());
        words.extend(is_drawn.then(|| [&a[..], b].concat()));
        words.extend((tangles && is_drawn).then(|| [&a[..], b, &back(a)].concat()));
        words.extend(tangles.then(|| [&a[..], b, &back(a), &back(b)].concat()));
        let formulas = words.into_iter().map(|word| Formula::new(letters, word));
        formulas.filter(move |formula| is_drawn || formula.effect.len() <= 64)
    });
    let joined: Vec<_> = joined.collect();
    chain!(layers, joined).filter(|formula| !formula.effect.is_empty()).collect()
}

/// All algorithms that leave the tangle alone, but for parities.
pub(super) fn shelves(search: &InsertionSearch, tangle: &Tangle) -> Vec<Shelf> {
    let short = short(search);
    let all = chain!(&short, &search.formulas).unique_by(|formula| &formula.word).collect_vec();
    let parities = |formula: &Formula| {
        if formula.three_cycle(&search.stickers).is_some() {
            return (!tangle.is_tangled
                [usize::from(search.stickers.owners[usize::from(formula.effect[0][0])])])
            .then_some(0);
        }
        tangle.parities(search, &formula.images(search.stickers.len()))
    };
    let mut all: Vec<_> =
        all.into_par_iter().filter_map(|formula| Some((formula, parities(formula)?))).collect();
    all.sort_by_cached_key(|(formula, _)| formula.word.len());
    // Parities are counted in a basis of the shortest algorithms, so that each is mended by one of those.
    let mut basis: Vec<(u128, u64)> = Vec::new();
    let rebased = all.into_iter().filter_map(|(formula, parities)| {
        let reduce = |(rest, sum): (u128, u64), &(row, named): &(u128, u64)| {
            if rest ^ row < rest { (rest ^ row, sum ^ named) } else { (rest, sum) }
        };
        let (rest, sum) = basis.iter().fold((parities, 0), reduce);
        if rest == 0 {
            return Some((formula, sum));
        }
        let own = 1u64.checked_shl(basis.len() as u32)?;
        basis.push((rest, sum ^ own));
        Some((formula, own))
    });
    let kinds = rebased
        .into_group_map_by(|(formula, _)| (formula.word.len(), formula.effect.len().ilog(4)));
    kinds
        .into_iter()
        .sorted_by_cached_key(|(kind, _)| *kind)
        .map(|((length, _), formulas)| Shelf::new(length, formulas))
        .collect()
}
