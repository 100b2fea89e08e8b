//! From generators to a proved stabiliser chain.
//!
//! Random elements build a chain that is almost surely complete. Schreier's lemma then proves it,
//! or finds what is missing.

use super::shaker::Shaker;
use super::stabilisers::Stabilisers;
use crate::Perm;

/// How many random elements in a row must add nothing before a proof is tried.
const QUIET_DRAWS: usize = 6;

pub(super) fn build(generators: &[Perm], degree: usize) -> Stabilisers {
    let mut chain = Stabilisers::trivial(degree, &[]);
    let mut shaker = Shaker::new(generators, degree);
    while (0..QUIET_DRAWS).any(|_| chain.absorb(shaker.draw()).is_some()) {}
    for generator in generators {
        while chain.absorb(generator.clone()).is_some() {}
    }
    let mut unproved = chain.levels().len();
    while let Some(depth) = unproved.checked_sub(1) {
        let missing = missing_from(&chain, depth).and_then(|perm| chain.absorb(perm));
        unproved = missing.map_or(depth, |changed| changed + 1);
    }
    chain
}

/// An element that fixes the base point at `depth` and that the levels below lack.
fn missing_from(chain: &Stabilisers, depth: usize) -> Option<Perm> {
    let level = &chain.levels()[depth];
    for place in 0..level.len() {
        let element = level.element(place);
        for generator in level.generators() {
            let mut schreier = &*element * generator;
            if !chain.contains_from(depth, &mut schreier) {
                return Some(schreier);
            }
        }
    }
    None
}
