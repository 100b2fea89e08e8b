//! Upper bounds on a group's order, from its orbits, blocks and parities.
//!
//! A group lies in the product of its actions on its orbits, and a transitive one in a wreath
//! product. Most puzzle groups are all of that, but for some parities and a total twist.

use itertools::Itertools;
use num_bigint::BigUint;

use crate::group::blocks::{block_action, minimal_blocks};
use crate::group::numbers::product;
use crate::group::orbits::orbits;
use crate::group::stabilisers::Stabilisers;
use crate::{Group, Perm};

/// Comparing orbits takes time quadratic in their number and length.
const MOST_ORBITS: usize = 500;
const MOST_POINTS: usize = 20_000;
/// Groups with a shorter base seldom meet the bound, and are quick to prove without it.
const FEWEST_LEVELS: usize = 6;

/// A bound for the group of `generators`, if one is worth finding. `chain` may be incomplete.
pub(super) fn order_at_most(generators: &[Perm], chain: &Stabilisers) -> Option<BigUint> {
    let worthwhile = chain.levels().len() >= FEWEST_LEVELS && chain.degree() <= MOST_POINTS;
    worthwhile.then(|| from_parts(generators, chain))?
}

pub(super) fn from_parts(generators: &[Perm], chain: &Stabilisers) -> Option<BigUint> {
    let mut orbits = orbits(generators, chain.degree());
    orbits.retain(|orbit| orbit.len() > 1);
    match orbits.len() {
        1 => minimal_blocks(generators, chain).map(|blocks| wreath(generators, &blocks)),
        2..=MOST_ORBITS => Some(subdirect(&Group::new(generators.to_vec()), &orbits)),
        _ => None,
    }
}

/// The product of the orders on different orbits, less what their parities have in common.
fn subdirect(group: &Group, orbits: &[Vec<usize>]) -> BigUint {
    let mut actions: Vec<Group> = Vec::new();
    for action in orbits.iter().map(|orbit| group.restrict(orbit)) {
        if !actions.iter().any(|earlier| is_relabelling(earlier, &action)) {
            actions.push(action);
        }
    }
    let parities = actions.iter().map(parities).collect_vec();
    let apart: usize = parities.iter().cloned().map(rank).sum();
    actions.iter().map(Group::order).product::<BigUint>() >> (apart - rank(parities.concat()))
}

/// Whether two transitive actions differ only in the names of their points. Each point of `a` must
/// be a generator's image of an earlier one.
fn is_relabelling(a: &Group, b: &Group) -> bool {
    let matches_from = |start: usize| {
        let mut partners = vec![None; a.degree()];
        partners[0] = Some(start);
        (0..a.degree()).cartesian_product(a.generators().iter().zip(b.generators())).all(
            |(point, (in_a, in_b))| {
                let image = in_b.image(partners[point].expect("the point was reached"));
                *partners[in_a.image(point)].get_or_insert(image) == image
            },
        )
    };
    a.degree() == b.degree() && (0..b.degree()).any(matches_from)
}

/// Which generators are odd: on the points, then on each coarser system of blocks.
fn parities(action: &Group) -> Vec<Vec<bool>> {
    let coarser = |action: &Group| {
        action.blocks().map(|blocks| Group::new(block_action(action.generators(), &blocks)))
    };
    std::iter::successors(Some(action.clone()), coarser)
        .map(|action| action.generators().iter().map(|perm| perm.sign() < 0).collect())
        .collect()
}

/// The rank of vectors over the field of two elements.
fn rank(mut rows: Vec<Vec<bool>>) -> usize {
    let mut rank = 0;
    while let Some(row) = rows.pop() {
        let Some(pivot) = row.iter().position(|&bit| bit) else { continue };
        for other in rows.iter_mut().filter(|other| other[pivot]) {
            other.iter_mut().zip(&row).for_each(|(bit, flip)| *bit ^= flip);
        }
        rank += 1;
    }
    rank
}

/// The order of the wreath product of the action within a block and the action on the blocks.
fn wreath(generators: &[Perm], blocks: &[Vec<usize>]) -> BigUint {
    let outer = Group::new(block_action(generators, blocks));
    let twists = twists(generators, outer.generators(), &blocks[0]);
    let inner = Group::new(twists.iter().flatten().unique().cloned());
    // In an abelian group, the total twist is a homomorphism, and it settles the last block.
    let last = if inner.is_abelian() {
        Group::new(twists.iter().map(Perm::product)).order()
    } else {
        let has_odd = |perms: &[Perm]| perms.iter().any(|perm| perm.sign() < 0);
        inner.order()
            / product([1 + usize::from(has_odd(inner.generators()) && !has_odd(generators))])
    };
    inner.order().pow(blocks.len() as u32 - 1) * last * outer.order()
}

/// What each generator does within each block, once all blocks are numbered as images of `first`.
fn twists(generators: &[Perm], on_blocks: &[Perm], first: &[usize]) -> Vec<Vec<Perm>> {
    let count = on_blocks[0].degree();
    let mut frames = vec![Vec::new(); count];
    frames[0] = first.to_vec();
    for &block in &orbits(on_blocks, count)[0] {
        for (generator, outer) in generators.iter().zip(on_blocks) {
            if frames[outer.image(block)].is_empty() {
                frames[outer.image(block)] =
                    frames[block].iter().map(|&point| generator.image(point)).collect();
            }
        }
    }
    let mut seats = vec![0; generators.iter().map(Perm::degree).max().unwrap_or(0)];
    for (seat, &point) in frames.iter().flat_map(|frame| frame.iter().enumerate()) {
        seats[point] = seat;
    }
    let within = |generator: &Perm, frame: &[usize]| {
        Perm::from_fn(frame.len(), |seat| seats[generator.image(frame[seat])])
    };
    generators.iter().map(|perm| frames.iter().map(|frame| within(perm, frame)).collect()).collect()
}
