//! Systems of blocks: partitions of an orbit whose parts the group moves as wholes.

use itertools::Itertools;
use num_bigint::BigUint;
use petgraph::unionfind::UnionFind;

use super::numbers::{is_prime, prime_factors};
use super::orbits::orbits;
use super::shaker::{ProductReplacement, seeded};
use super::stabilisers::Stabilisers;
use crate::{Group, Perm};

/// The smallest proper blocks of the chain's first orbit, or `None` if it is primitive there.
/// The chain may be incomplete, as long as that orbit is whole.
pub(super) fn minimal_blocks(generators: &[Perm], chain: &Stabilisers) -> Option<Vec<Vec<usize>>> {
    let level = chain.levels().first()?;
    let base = level.base();
    let (mut size, mut finest) = (level.len(), None::<UnionFind<u32>>);
    // Partners that the base point's stabiliser exchanges give the same blocks.
    let stabiliser = chain.levels().get(1).into_iter().flat_map(|next| next.generators());
    let mut suborbits = orbits(stabiliser, chain.degree());
    suborbits.retain(|orbit| orbit[0] != base && level.place(orbit[0]).is_some());
    suborbits.sort_by_cached_key(Vec::len);
    let others = suborbits.iter().map(|orbit| orbit[0]);

    let likely = if suborbits.len() > 50 { likely_partners(chain, base) } else { Vec::new() };
    for partner in likely.into_iter().chain(others) {
        if is_prime(size) {
            break;
        }
        if finest.as_ref().is_none_or(|finest| finest.equiv(base as u32, partner as u32)) {
            let parts = join(generators, chain.degree(), base, partner);
            let joined = level.orbit().filter(|&point| parts.equiv(base as u32, point as u32));
            let joined = joined.count();
            if joined < size {
                (size, finest) = (joined, Some(parts));
            }
        }
    }
    let finest = finest?;
    let parts = level.orbit().sorted().into_group_map_by(|&point| finest.find(point as u32));
    Some(parts.into_values().sorted().collect())
}

/// Points that share a cycle of prime length with `base`. In a small group on many points, few
/// others lie in a minimal block.
fn likely_partners(chain: &Stabilisers, base: usize) -> Vec<usize> {
    let (mut rng, mut partners) = (seeded(), Vec::new());
    for _ in 0..8 {
        let perm = chain.random(&mut rng);
        let next = |&point: &usize| Some(perm.image(point)).filter(|&next| next != base);
        let cycle = std::iter::successors(Some(base), next).collect_vec();
        partners.extend(prime_factors(cycle.len()).map(|prime| cycle[cycle.len() / prime]));
    }
    partners.into_iter().unique().collect()
}

/// The finest invariant partition that joins `a` and `b` (Atkinson, 1975).
fn join(generators: &[Perm], degree: usize, a: usize, b: usize) -> UnionFind<u32> {
    let mut parts = UnionFind::new(degree);
    parts.union(a as u32, b as u32);
    let mut pairs = vec![(a, b)];
    while let Some((a, b)) = pairs.pop() {
        let images = generators.iter().map(|generator| (generator.image(a), generator.image(b)));
        pairs.extend(images.filter(|&(a, b)| parts.union(a as u32, b as u32)));
    }
    parts
}

/// How each generator permutes the blocks.
pub(super) fn block_action(generators: &[Perm], blocks: &[Vec<usize>]) -> Vec<Perm> {
    let mut block_of = vec![0; blocks.iter().flatten().max().map_or(0, |last| last + 1)];
    for (number, block) in blocks.iter().enumerate() {
        block.iter().for_each(|&point| block_of[point] = number);
    }
    let act = |perm: &Perm| Perm::from_fn(blocks.len(), |at| block_of[perm.image(blocks[at][0])]);
    generators.iter().map(act).collect()
}

impl Group {
    /// The action on `blocks`. Generators keep their places.
    pub(crate) fn on_blocks(&self, blocks: &[Vec<usize>]) -> Group {
        Group::on(blocks.len(), block_action(self.generators(), blocks))
    }

    /// The same transitive group of this order, on blocks for as long as some show all of it. The
    /// blocks are orbits of the subgroups that a few of the generators give.
    pub(crate) fn on_fewer_points(mut self, order: &BigUint) -> Group {
        for generator in 0..self.generators().len().min(16) {
            let (generators, degree) = (self.generators(), self.degree());
            let parts = join(generators, degree, 0, generators[generator].image(0));
            let blocks = (0..degree).into_group_map_by(|&point| parts.find(point as u32));
            let blocks = blocks.into_values().sorted().collect_vec();
            let action = self.on_blocks(&blocks);
            if blocks.len() < degree && action.seems_to_reach(order) {
                self = action;
            }
        }
        self
    }

    /// Only a yes is certain. That needs no proof of the chain, which is slow on many points.
    fn seems_to_reach(&self, order: &BigUint) -> bool {
        const TRIES: usize = 20;
        let mut elements = ProductReplacement::new(self.generators(), self.degree());
        let mut chain = Stabilisers::trivial(self.degree(), &[]);
        while chain.order() < *order {
            if (0..TRIES).all(|_| chain.absorb(elements.draw()).is_none()) {
                return false;
            }
        }
        true
    }
}
