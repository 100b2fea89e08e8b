//! The stabiliser chain: Sims's table, in which each element of a group has one short product.
//!
//! Points are taken in a set order, ascending unless some are asked for first. A point is a base
//! point when the group that fixes all earlier points moves it, so the base and its orbits depend
//! on the group alone and not on its generators.

use std::sync::Arc;

use num_bigint::BigUint;
use rand::Rng;

use super::level::{Invertible, Level, MANY_LABELS};
use super::numbers::product;
use super::shaker::seeded;
use crate::Perm;
use crate::interrupt::checkpoint;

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
        self.order_from(0)
    }

    pub(crate) fn order_from(&self, start: usize) -> BigUint {
        product(self.levels[start..].iter().map(Level::len))
    }

    /// About how many images the chain holds in memory.
    pub(crate) fn stored_images(&self) -> usize {
        self.levels.iter().map(Level::stored_perms).sum::<usize>() * self.degree()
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
        checkpoint();
        for level in &self.levels[start..] {
            match level.place(perm.image(level.base())) {
                Some(place) => level.divide(perm, place),
                None => return false,
            }
        }
        perm.is_identity()
    }

    /// Divides `perm` for as long as the chain allows. Returns the level and the point at which it
    /// stuck, or `None` if it became the identity.
    fn sift(&self, perm: &mut Perm) -> Option<(usize, usize)> {
        checkpoint();
        let mut depth = 0;
        for &point in &self.points {
            let (point, image) = (point as usize, perm.image(point as usize));
            match self.levels.get(depth).filter(|level| level.base() == point) {
                None if image == point => continue,
                None => return Some((depth, point)),
                Some(level) => match level.place(image) {
                    None => return Some((depth, point)),
                    Some(place) => level.divide(perm, place),
                },
            }
            depth += 1;
        }
        None
    }

    /// A few points that no element moves as `perm` does, unless it is one.
    pub(crate) fn witnesses(&self, perm: &Perm) -> Option<Vec<usize>> {
        let chain = self.rebased(&Vec::from_iter(perm.moved_points()));
        let (depth, point) = chain.sift(&mut perm.clone())?;
        Some(chain.levels[..depth].iter().map(Level::base).chain([point]).collect())
    }

    /// Enlarges the chain by what it lacks of `perm`. Returns the deepest level that changed, or
    /// `None` if nothing was lacking.
    pub(crate) fn absorb(&mut self, mut perm: Perm) -> Option<usize> {
        let (depth, point) = self.sift(&mut perm)?;
        let next = self.levels.get(depth);
        if next.is_none_or(|level| level.base() != point) {
            let generators = next.map(Level::shared_generators).unwrap_or_default();
            self.levels.insert(depth, Level::new(point, self.degree(), generators));
        }
        let generator = Arc::new(Invertible::new(perm));
        for level in &mut self.levels[..=depth] {
            level.add(Arc::clone(&generator));
        }
        Some(depth)
    }

    /// Makes sifting quicker, if that takes little memory.
    pub(super) fn flatten(&mut self) {
        const MOST_IMAGES: usize = 1 << 23;
        if self.levels.len() * self.degree() <= MOST_IMAGES / (2 * MANY_LABELS) {
            self.levels.iter_mut().for_each(Level::flatten);
        }
    }

    /// Adds an element that normalises the group. A complete chain stays complete.
    pub(super) fn absorb_normalising(&mut self, mut perm: Perm) {
        let mut powers = Vec::new();
        while let Some((depth, base)) = self.sift(&mut perm) {
            let level = self.levels.get(depth).filter(|level| level.base() == base);
            let is_new =
                |&point: &usize| point != base && level.is_none_or(|l| l.place(point).is_none());
            let path = std::iter::successors(Some(perm.image(base)), |&at| Some(perm.image(at)));
            let power = perm.pow(path.take_while(is_new).count() as i64 + 1);
            powers.push(std::mem::replace(&mut perm, power));
        }
        for power in powers.into_iter().rev() {
            self.absorb(power);
        }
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

    /// How many levels, from the first, have their base among `points`.
    pub(super) fn levels_within(&self, points: &[usize]) -> usize {
        let mut asked = vec![false; self.degree()];
        points
            .iter()
            .filter(|&&point| point < self.degree())
            .for_each(|&point| asked[point] = true);
        self.levels.iter().take_while(|level| asked[level.base()]).count()
    }

    /// The chain of the subgroup that fixes each of `points`. Other points keep their order.
    pub(crate) fn stabiliser(&self, points: &[usize]) -> Self {
        let fixes = |generator: &Perm| points.iter().all(|&point| generator.image(point) == point);
        let start = self.levels_within(points);
        if self.levels.get(start).is_none_or(|level| level.generators().all(fixes)) {
            return self.tail(start);
        }
        let rest = self.points.iter().map(|&point| point as usize);
        let mut chain = self.rebased(&points.iter().copied().chain(rest).collect::<Vec<_>>());
        chain.levels.drain(..chain.levels_within(points));
        chain.points.clone_from(&self.points);
        chain
    }

    pub(super) fn into_first_level(mut self) -> Level {
        self.levels.swap_remove(0)
    }

    /// The chain of the subgroup that fixes the base points before level `start`.
    pub(crate) fn tail(&self, start: usize) -> Self {
        Self { points: self.points.clone(), levels: self.levels[start..].to_vec() }
    }

    pub(crate) fn random(&self, rng: &mut impl Rng) -> Perm {
        checkpoint();
        let mut perm = Perm::identity(self.degree());
        for level in &self.levels {
            level.divide(&mut perm, rng.random_range(0..level.len() as u32) as usize);
        }
        perm
    }

    /// An element's number, from 0 for the identity: its places at the levels, as digits.
    /// The order must fit the result.
    pub(crate) fn rank(&self, image: impl Fn(usize) -> usize) -> u64 {
        self.rank_of_images(self.levels.iter().map(|level| image(level.base())))
    }

    /// As [`rank`](Self::rank), from the images of the base points.
    pub(crate) fn rank_of_images(&self, base_images: impl Iterator<Item = usize>) -> u64 {
        // A base of more points would mean an order past 64 bits.
        let mut images = [0; 64];
        let images = &mut images[..self.levels.len()];
        images.iter_mut().zip(base_images).for_each(|(slot, image)| *slot = image);
        self.levels.iter().enumerate().fold(0, |rank, (depth, level)| {
            let place = level.place(images[depth]).expect("only elements have ranks");
            level.walk_back(place, |step| {
                images[depth + 1..].iter_mut().for_each(|image| *image = step.image(*image));
            });
            rank * level.len() as u64 + place as u64
        })
    }

    /// Where the element of this rank takes the base points, without making the element.
    pub(crate) fn base_images(&self, mut rank: u64) -> Vec<usize> {
        let mut images: Vec<_> = self.levels.iter().map(Level::base).collect();
        for (depth, level) in self.levels.iter().enumerate().rev() {
            level.apply((rank % level.len() as u64) as usize, &mut images[depth..]);
            rank /= level.len() as u64;
        }
        images
    }

    /// Moves each of `points` by the element of this rank, without making the element.
    pub(crate) fn apply(&self, mut rank: u64, points: &mut [usize]) {
        for level in self.levels.iter().rev() {
            level.apply((rank % level.len() as u64) as usize, points);
            rank /= level.len() as u64;
        }
    }

    pub(crate) fn unrank(&self, mut rank: u64) -> Perm {
        let mut perm = Perm::identity(self.degree());
        for level in self.levels.iter().rev() {
            perm *= &*level.element((rank % level.len() as u64) as usize);
            rank /= level.len() as u64;
        }
        perm
    }

    /// The element of the right coset of `perm` whose images are least, in the order of the points.
    pub(crate) fn least_in_coset(&self, perm: &Perm) -> Perm {
        checkpoint();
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

/// Every element of a chain's group, in the order of their ranks, at about one product each.
pub(crate) fn elements(chain: &Stabilisers) -> impl Iterator<Item = Perm> {
    let levels = chain.levels();
    let mut places = vec![0; levels.len()];
    // Entry i is the product of the choices at the levels before i.
    let mut products = vec![Perm::identity(chain.degree()); levels.len() + 1];
    std::iter::once(products[0].clone()).chain(std::iter::from_fn(move || {
        let depth = (0..levels.len()).rfind(|&depth| places[depth] + 1 < levels[depth].len())?;
        checkpoint();
        places[depth] += 1;
        places[depth + 1..].fill(0);
        let element = &*levels[depth].element(places[depth]) * &products[depth];
        products[depth + 1..].fill(element.clone());
        Some(element)
    }))
}
