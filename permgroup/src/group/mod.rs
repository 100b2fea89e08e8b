//! Groups of permutations, given by generators.
//!
//! A [`Group`] answers questions through a stabiliser chain, which it builds when first asked.

pub(crate) mod level;
pub(crate) mod numbers;
pub(crate) mod orbits;
mod schreier_sims;
pub(crate) mod shaker;
pub(crate) mod stabilisers;

use std::fmt;
use std::sync::{Arc, OnceLock};

use num_bigint::BigUint;
use rand::Rng;

use self::stabilisers::Stabilisers;
use crate::Perm;

/// The group that some permutations generate. Clones are cheap, and share their work.
///
/// Two groups are equal when they have the same elements.
///
/// ```
/// use permgroup::{Group, Perm};
///
/// let turn = Perm::from_images([1, 2, 3, 0]).unwrap();
/// let flip = Perm::from_images([0, 3, 2, 1]).unwrap();
/// let square = Group::new([turn, flip]);
/// assert_eq!(square.order(), 8u32.into());
/// assert_eq!(square.stabiliser(&[0]).order(), 2u32.into());
/// ```
#[derive(Clone)]
pub struct Group(Arc<Shared>);

struct Shared {
    degree: usize,
    generators: Vec<Perm>,
    chain: OnceLock<Stabilisers>,
}

impl Group {
    /// The group of all products of `generators`, which may differ in degree, repeat or be trivial.
    pub fn new(generators: impl IntoIterator<Item = Perm>) -> Self {
        Self::on(0, generators)
    }

    /// As [`Group::new`], acting on at least `degree` points.
    pub fn on(degree: usize, generators: impl IntoIterator<Item = Perm>) -> Self {
        let generators: Vec<_> = generators.into_iter().collect();
        let degree = generators.iter().map(Perm::degree).fold(degree, usize::max);
        Self(Arc::new(Shared { degree, generators, chain: OnceLock::new() }))
    }

    pub(crate) fn from_chain(chain: Stabilisers) -> Self {
        let generators = chain.strong_generators().cloned().collect();
        Self(Arc::new(Shared { degree: chain.degree(), generators, chain: chain.into() }))
    }

    pub(crate) fn chain(&self) -> &Stabilisers {
        self.0.chain.get_or_init(|| schreier_sims::build(self.generators(), self.degree()))
    }

    /// How many points the group acts on.
    pub fn degree(&self) -> usize {
        self.0.degree
    }

    /// The generators, as they were given.
    pub fn generators(&self) -> &[Perm] {
        &self.0.generators
    }

    /// The number of elements. It is proved, never merely probable.
    pub fn order(&self) -> BigUint {
        self.chain().order()
    }

    /// Whether `perm` is an element.
    pub fn contains(&self, perm: &Perm) -> bool {
        self.chain().contains(perm)
    }

    /// Whether every element is also one of `other`.
    pub fn is_subgroup_of(&self, other: &Group) -> bool {
        self.generators().iter().all(|generator| other.contains(generator))
    }

    /// The orbits, fixed points included, each sorted, in the order of their least points.
    pub fn orbits(&self) -> Vec<Vec<usize>> {
        let mut orbits = orbits::orbits(self.generators(), self.degree());
        orbits.iter_mut().for_each(|orbit| orbit.sort_unstable());
        orbits
    }

    /// The subgroup that fixes each of `points`.
    pub fn stabiliser(&self, points: &[usize]) -> Group {
        Self::from_chain(self.chain().stabiliser(points))
    }

    /// A uniformly random element.
    pub fn random(&self, rng: &mut impl Rng) -> Perm {
        self.chain().random(rng)
    }

    /// Every element, the identity first, each made only when it is asked for.
    pub fn elements(&self) -> impl Iterator<Item = Perm> {
        stabilisers::elements(self.chain())
    }

    /// The action on `points`, which are renumbered in that order. Generators keep their places.
    ///
    /// # Panics
    /// If a point is repeated, or a generator takes one out of the list.
    pub fn restrict(&self, points: &[usize]) -> Group {
        Self::on(points.len(), orbits::restrict(self.generators(), points))
    }

    /// The element of the right coset `self`·`perm` whose list of images is least.
    pub fn coset_representative(&self, perm: &Perm) -> Perm {
        self.chain().least_in_coset(perm)
    }
}

impl PartialEq for Group {
    fn eq(&self, other: &Self) -> bool {
        self.is_subgroup_of(other) && other.is_subgroup_of(self)
    }
}

impl Eq for Group {}

impl fmt::Debug for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Group").field(&self.generators()).finish()
    }
}

#[cfg(test)]
mod tests;
