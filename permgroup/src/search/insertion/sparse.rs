//! Algorithms that move few pieces, found from the generators.
//!
//! Two sequences that share one piece have a 3-cycle as their commutator. On most puzzles a move and a
//! conjugate of a move are such a pair, and all of those are tried. Where the cuts are too deep for
//! that, sparse sequences are [bred](super::breeding).

use itertools::{Itertools, chain, iproduct};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::breeding::Breeder;
use super::formula::{Formula, MOST_PIECES};
use super::letters::{Effect, Letters};
use super::stickers::StickerNumbers;
use crate::moves::{Meeting, Symmetries};
use crate::{Control, Error};

/// With many commutators to try, only 3-cycles are kept, and so many in each orbit.
const MANY_COMMUTATORS: usize = 400_000;
const MOST_IN_ORBIT: usize = 256;
/// The most commutators that are tried.
const MOST_COMMUTATORS: usize = 1 << 24;

/// Each letter, and each slice that is left of it when a smaller block is turned back.
pub(super) fn layers(letters: &Letters) -> Vec<Formula> {
    let slice = |wide: u16| {
        let moved = |letter: u16| letters.effects[usize::from(letter)].len();
        let is_within = |&inner: &u16| {
            let is_undone = |&[from, to]: &[u16; 2]| letters.image(wide, to) == from;
            (1..moved(wide)).contains(&moved(inner))
                && letters.effects[usize::from(inner)].iter().all(is_undone)
        };
        Some(vec![wide, letters.all().filter(is_within).max_by_key(|&inner| moved(inner))?])
    };
    let words = chain!(letters.all().map(|letter| vec![letter]), letters.all().filter_map(slice));
    words.map(|word| Formula::new(letters, word)).filter(|it| !it.effect.is_empty()).collect()
}

/// Each with its inverse and its cyclic shifts, so that a search need look for cancellations on one
/// side only.
pub(super) fn closed(letters: &Letters, formulas: Vec<Formula>) -> Vec<Formula> {
    let mut all = FxHashMap::default();
    for formula in formulas {
        for mut formula in [formula.inverse(letters), formula] {
            while !formula.word.is_empty() && !all.contains_key(&formula.word) {
                let next = formula.shifted(letters, 1);
                all.insert(formula.word, formula.effect);
                formula = next;
            }
        }
    }
    let merged =
        all.into_iter().map(|(word, effect)| Formula { word: letters.merged(word), effect });
    let mut all = merged.collect_vec();
    all.par_sort_by(|a, b| (a.word.len(), &a.word).cmp(&(b.word.len(), &b.word)));
    all.dedup_by(|a, b| a.word == b.word);
    all
}

/// The sparse ones among the commutators of a layer with a conjugate of a layer.
fn commutators(
    letters: &Letters,
    stickers: &StickerNumbers,
    control: &Control,
) -> Result<Vec<Formula>, Error> {
    // The other direction of a layer gives a cyclic shift of the inverse.
    let mut layers = layers(letters);
    layers.retain(|layer| layer.word[0] <= letters.inverse(layer.word[0]));
    let halves = letters.all().filter(|&letter| letters.meet(letter, letter) == Meeting::Commute);
    let setups = chain!([vec![]], letters.all().map(|it| vec![it]), halves.map(|it| vec![it; 2]));
    let inner = iproduct!(setups.collect_vec(), &layers).filter(|(setup, layer)| {
        setup.first().is_none_or(|&first| {
            layer.word.iter().any(|&it| letters.meet(first, it) == Meeting::Nothing)
        })
    });
    let inner = inner.collect_vec();
    let count = inner.len() * layers.len();
    let most = if count > MANY_COMMUTATORS { 3 } else { MOST_PIECES };
    let is_first = |&&[from, _]: &&[u16; 2]| stickers.orbit_of(from.into()).side(from.into()) == 0;
    let firsts = layers
        .iter()
        .map(|it| it.effect.iter().filter(is_first).copied().collect_vec())
        .collect_vec();
    let dense = |effect: &Effect, backwards: bool| {
        let mut images = Vec::from_iter(0..stickers.len() as u16);
        effect.iter().for_each(|pair| {
            images[usize::from(pair[usize::from(backwards)])] = pair[usize::from(!backwards)]
        });
        images
    };
    let outer =
        layers.iter().map(|it| [false, true].map(|way| dense(&it.effect, way))).collect_vec();
    let found =
        inner.par_iter().step_by(count.div_ceil(MOST_COMMUTATORS).max(1)).map(|(setup, layer)| {
            control.proceed()?;
            let back =
                |at: u16| letters.undoing(setup).fold(at, |at, letter| letters.image(letter, at));
            let effect = layer.effect.iter().map(|pair| pair.map(back)).collect();
            let [b, b_back] = [false, true].map(|way| dense(&effect, way));
            let sparse = itertools::izip!(&layers, &firsts, &outer).filter_map(
                |(first, firsts, [a, a_back])| {
                    let by = |images: &[u16], at: u16| images[usize::from(at)];
                    let differ =
                        firsts.iter().filter(|&&[from, to]| by(&b, to) != by(a, by(&b, from)));
                    (1..=most).contains(&differ.take(most + 1).count()).then_some(())?;
                    let near = first.effect.iter().flat_map(|&[from, _]| [from, by(&b_back, from)]);
                    let near = near.map(|at| [at, by(&b_back, by(a_back, by(&b, by(a, at))))]);
                    let effect = near.filter(|[from, to]| from != to).sorted().dedup().collect();
                    let word =
                        letters.commutator(&first.word, &letters.conjugate(setup, &layer.word));
                    Some(Formula { word, effect })
                        .filter(|formula| formula.pieces(stickers) <= most)
                },
            );
            Ok(sparse.collect_vec())
        });
    let mut found = found.collect::<Result<Vec<_>, Error>>()?.concat();
    if count > MANY_COMMUTATORS {
        let mut kept = vec![0; stickers.orbits.len()];
        found.sort_by_cached_key(|formula| formula.word.len());
        found.retain(|formula| {
            let kept = &mut kept[usize::from(stickers.owners[usize::from(formula.effect[0][0])])];
            *kept += 1;
            *kept <= MOST_IN_ORBIT
        });
    }
    Ok(found)
}

/// Sparse algorithms, shortest first, with their inverses and cyclic shifts.
pub(super) fn find(
    letters: &Letters,
    stickers: &StickerNumbers,
    symmetries: impl FnOnce() -> Symmetries,
    control: &Control,
) -> Result<Vec<Formula>, Error> {
    let mut found = commutators(letters, stickers, control)?;
    let mut lacking =
        stickers.orbits.iter().map(|orbit| orbit.slots() > 3 && orbit.is_cyclic).collect_vec();
    for [first, ..] in found.iter().filter_map(|formula| formula.three_cycle(stickers)) {
        lacking[usize::from(stickers.owners[first])] = false;
    }
    let lacking = lacking.iter().positions(|&lacks| lacks).map(|orbit| orbit as u16).collect_vec();
    if !lacking.is_empty() {
        let parents = chain!(layers(letters), found.iter().cloned()).collect();
        found.extend(
            Breeder::new(letters, stickers, &symmetries()).breed(parents, &lacking, control)?,
        );
    }
    Ok(closed(letters, found))
}
