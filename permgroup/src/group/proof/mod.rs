//! From generators to a proved stabiliser chain.
//!
//! Random elements build a chain that is almost surely complete, and whose order is a sure lower
//! bound. Schreier's lemma can always prove it, or find what is missing. Where that is costly, an
//! upper bound that meets the lower one is proof enough.

mod bound;
mod schreier;
mod solvable;

use num_bigint::BigUint;

use super::GroupShape;
use super::giant::Giant;
use super::shaker::ProductReplacement;
use super::stabilisers::Stabilisers;
use crate::Perm;

/// How many random elements in a row must add nothing before a proof is tried.
const QUIET_DRAWS: usize = 8;
/// The work, in images looked up, below which no short cut pays.
const CHEAP: usize = 40_000;

/// `order` is the group's order, where a theorem gives it.
pub(super) fn build(generators: &[Perm], degree: usize, order: Option<&BigUint>) -> GroupShape {
    let moved = |&point: &usize| generators.iter().any(|perm| perm.image(point) != point);
    let support: Vec<_> = (0..degree).filter(moved).collect();
    let mut chain = Stabilisers::trivial(degree, &[]);
    let mut shaker = ProductReplacement::new(generators, degree);
    if Giant::is_shown_by_cycles(generators, support.len(), || shaker.draw()) {
        return GroupShape::Giant(Giant::new(support, generators));
    }
    while (0..QUIET_DRAWS).any(|_| chain.absorb(shaker.draw()).is_some()) {
        if Giant::is_shown_by(&chain, support.len()) {
            return GroupShape::Giant(Giant::new(support, generators));
        }
    }
    for generator in generators {
        while chain.absorb(generator.clone()).is_some() {}
    }
    if let Some(order) = order {
        chain.fill(order, || shaker.draw());
        chain.flatten();
    } else if !meets_bound(generators, &chain) {
        complete(&mut chain);
    }
    GroupShape::Plain(chain)
}

fn meets_bound(generators: &[Perm], chain: &Stabilisers) -> bool {
    let work = (0..chain.levels().len()).map(|depth| schreier::work(chain, depth));
    let work = work.fold(0, usize::saturating_add);
    let meets = |bound: Option<_>| bound.is_some_and(|bound| bound == chain.order());
    work > CHEAP / 4 && meets(bound::order_at_most(generators, chain))
        || work > 100 * CHEAP && meets(solvable::order(generators, chain.degree()))
}

/// Proves each level from the last to the first, and goes back when one has to grow.
fn complete(chain: &mut Stabilisers) {
    chain.flatten();
    let mut unproved = chain.levels().len();
    while let Some(depth) = unproved.checked_sub(1) {
        let missing = missing_from(chain, depth).and_then(|perm| chain.absorb(perm));
        unproved = missing.map_or(depth, |changed| changed + 1);
    }
}

/// An element that fixes the base point at `depth`, and that the proved levels below lack.
fn missing_from(chain: &Stabilisers, depth: usize) -> Option<Perm> {
    let (work, level) = (schreier::work(chain, depth), &chain.levels()[depth]);
    let is_last = depth + 1 == chain.levels().len();
    if is_last && work > CHEAP && schreier::is_semiregular(level, chain.degree()) {
        return None;
    }
    let by_suborbits = work > CHEAP && schreier::has_few_suborbits(chain, depth);
    // With small two-point stabilisers, even that check is quadratic in the degree.
    if work > 100 * CHEAP && level.len() > if by_suborbits { 2000 } else { 100 } {
        let generators: Vec<_> = level.generators().cloned().collect();
        if solvable::order(&generators, chain.degree()) == Some(chain.order_from(depth)) {
            return None;
        }
    }
    if by_suborbits {
        return schreier::by_suborbits(chain, depth).err();
    }
    schreier::by_every_point(chain, depth).err()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::{closure, small_groups};

    /// A chain that holds the generators and no more, and so is seldom complete.
    fn unfinished(generators: &[Perm]) -> Stabilisers {
        let mut chain = Stabilisers::trivial(7, &[]);
        for generator in generators {
            while chain.absorb(generator.clone()).is_some() {}
        }
        chain
    }

    #[test]
    fn both_forms_of_schreiers_lemma_pass_only_complete_chains() {
        let mut faults = 0;
        for group in small_groups() {
            let chain = unfinished(group.generators());
            let complete = chain.order() == closure(&group).len().into();
            for check in [schreier::by_every_point, schreier::by_suborbits] {
                let mut depths = (0..chain.levels().len()).rev();
                assert_eq!(depths.all(|depth| check(&chain, depth).is_ok()), complete);
            }
            if let [level] = chain.levels() {
                assert_eq!(schreier::is_semiregular(level, 7), complete);
            }
            faults += usize::from(!complete);
        }
        assert!(faults > 10);
    }

    #[test]
    fn no_bound_is_below_the_order() {
        for group in small_groups() {
            let (generators, order) = (group.generators(), closure(&group).len().into());
            assert!(bound::from_parts(generators, group.chain()).is_none_or(|most| most >= order));
            assert_eq!(solvable::order(generators, 7), group.is_solvable().then_some(order));
        }
    }
}
