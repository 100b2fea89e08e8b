//! The stabiliser chain: Sims's table, in which each element of a group has one short product.
//!
//! Points are taken in a set order, ascending unless some are asked for first. A point is a base
//! point when the group that fixes all earlier points moves it, so the base and its orbits depend
//! on the group alone and not on its generators.

use std::sync::Arc;

use num_bigint::BigUint;
use rand::Rng;

use super::level::{Invertible, Level};
use super::numbers::product;
use super::shaker::seeded;
use crate::Perm;

#[derive(Clone, Debug)]
pub(crate) struct Stabilisers {
    /// Every point, in the order in which they are fixed.
    points: Vec<u32>,
    levels: Vec<Level>,
}

impl Stabilisers {
    /// The trivial group's chain, which will fix the points of `first` before any others.
    pub(crate) fn trivial(degree: usize, first: &[usize]) -> Self {
        let mut taken = vec![false; degree];
        let points = (first.iter().copied().chain(0..degree))
            .filter(|&point| point < degree && !std::mem::replace(&mut taken[point], true))
            .map(|point| point as u32)
            .collect();
        Self { points, levels: Vec::new() }
    }

    pub(crate) fn degree(&self) -> usize {
        self.points.len()
    }

    pub(crate) fn levels(&self) -> &[Level] {
        &self.levels
    }

    pub(crate) fn order(&self) -> BigUint {
        product(self.levels.iter().map(Level::len))
    }

    pub(crate) fn strong_generators(&self) -> impl Iterator<Item = &Perm> + Clone {
        self.levels.iter().take(1).flat_map(Level::generators)
    }

    pub(crate) fn contains(&self, perm: &Perm) -> bool {
        self.contains_from(0, &mut perm.clone())
    }

    /// Whether the levels from `start` on divide `perm` down to the identity. What is left of it
    /// stays in `perm`.
    pub(super) fn contains_from(&self, start: usize, perm: &mut Perm) -> bool {
        for level in &self.levels[start..] {
            match level.place(perm.image(level.base())) {
                Some(place) => level.divide(perm, place),
                None => return false,
            }
        }
        perm.is_identity()
    }

    /// Enlarges the chain by what it lacks of `perm`. Returns the deepest level that changed, or
    /// `None` if nothing was lacking.
    pub(crate) fn absorb(&mut self, mut perm: Perm) -> Option<usize> {
        let mut depth = 0;
        for &point in &self.points {
            let (point, image) = (point as usize, perm.image(point as usize));
            match self.levels.get(depth) {
                Some(level) if level.base() == point => match level.place(image) {
                    Some(place) => level.divide(&mut perm, place),
                    None => return Some(self.add_generator(depth, perm)),
                },
                _ if image == point => continue,
                next => {
                    let generators = next.map(Level::shared_generators).unwrap_or_default();
                    self.levels.insert(depth, Level::new(point, self.degree(), generators));
                    return Some(self.add_generator(depth, perm));
                }
            }
            depth += 1;
        }
        None
    }

    fn add_generator(&mut self, depth: usize, perm: Perm) -> usize {
        let generator = Arc::new(Invertible::new(perm));
        for level in &mut self.levels[..=depth] {
            level.add(Arc::clone(&generator));
        }
        depth
    }

    /// Absorbs elements of a group until the chain has that group's order, and so is complete.
    pub(crate) fn fill(&mut self, order: &BigUint, mut element: impl FnMut() -> Perm) {
        while self.order() < *order {
            while self.absorb(element()).is_some() {}
        }
    }

    /// A chain of the same group that fixes the points of `first` before any others.
    pub(crate) fn rebased(&self, first: &[usize]) -> Self {
        let mut chain = Self::trivial(self.degree(), first);
        if chain.points == self.points {
            return self.clone();
        }
        let mut rng = seeded();
        chain.fill(&self.order(), || self.random(&mut rng));
        chain
    }

    /// The chain of the subgroup that fixes each of `points`.
    pub(crate) fn stabiliser(&self, points: &[usize]) -> Self {
        let mut asked = vec![false; self.degree()];
        points
            .iter()
            .filter(|&&point| point < self.degree())
            .for_each(|&point| asked[point] = true);
        let tail =
            |chain: &Self| chain.levels.iter().take_while(|level| asked[level.base()]).count();
        let fixes = |generator: &Perm| points.iter().all(|&point| generator.image(point) == point);

        let start = tail(self);
        if self.levels.get(start).is_none_or(|level| level.generators().all(fixes)) {
            return self.tail(start);
        }
        let mut chain = self.rebased(points);
        chain.levels.drain(..tail(&chain));
        chain.points.sort_unstable();
        chain
    }

    /// The chain of the subgroup that fixes the base points before level `start`.
    pub(crate) fn tail(&self, start: usize) -> Self {
        Self { points: self.points.clone(), levels: self.levels[start..].to_vec() }
    }

    pub(crate) fn random(&self, rng: &mut impl Rng) -> Perm {
        let mut perm = Perm::identity(self.degree());
        for level in &self.levels {
            level.divide(&mut perm, rng.random_range(0..level.len() as u32) as usize);
        }
        perm
    }

    /// The element of the right coset of `perm` whose images are least, in the order of the points.
    pub(crate) fn least_in_coset(&self, perm: &Perm) -> Perm {
        let mut least = perm.clone();
        for level in &self.levels {
            let keys = level
                .orbit()
                .enumerate()
                .map(|(place, point)| (least.image(point) as u64) << 32 | place as u64);
            let place = keys.min().map_or(0, |key| key as u32 as usize);
            if place != 0 {
                least = &*level.element(place) * &least;
            }
        }
        least
    }
}

/// Every element of a chain's group, the identity first, at about one product each.
pub(crate) fn elements(chain: &Stabilisers) -> impl Iterator<Item = Perm> {
    let levels = chain.levels();
    let mut places = vec![0; levels.len()];
    // Entry i is the product of the choices at the levels before i.
    let mut products = vec![Perm::identity(chain.degree()); levels.len() + 1];
    std::iter::once(products[0].clone()).chain(std::iter::from_fn(move || {
        let depth = (0..levels.len()).rfind(|&depth| places[depth] + 1 < levels[depth].len())?;
        places[depth] += 1;
        places[depth + 1..].fill(0);
        let element = &*levels[depth].element(places[depth]) * &products[depth];
        products[depth + 1..].fill(element.clone());
        Some(element)
    }))
}
