//! Groups of permutations, given by generators.
//!
//! A [`Group`] answers questions through a stabiliser chain, which it builds when first asked.
//! Symmetric and alternating groups and plain direct products are recognised, and do without.

pub(crate) mod backtrack;
mod blocks;
mod cosets;
pub(crate) mod factors;
pub(crate) mod giant;
pub(crate) mod level;
pub(crate) mod numbers;
pub(crate) mod orbits;
mod proof;
pub(crate) mod shaker;
pub(crate) mod stabilisers;

use std::fmt;
use std::hash::Hash;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use num_bigint::BigUint;
use rand::Rng;

use self::backtrack::{Pattern, Search};
use self::factors::Factor;
use self::giant::Giant;
use self::stabilisers::Stabilisers;
use crate::{Control, Error, Perm};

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
    shape: OnceLock<GroupShape>,
    order: OnceLock<BigUint>,
    /// Whether the order came from a theorem, so that a chain needs no other proof.
    is_order_given: bool,
    /// For the questions that the shape cannot answer by itself.
    spare_chain: OnceLock<Stabilisers>,
    classes: OnceLock<Option<Classes>>,
}

/// A representative and the size of each conjugacy class.
pub(crate) type Classes = Vec<(Perm, BigUint)>;

/// What a group has been proved to be.
pub(crate) enum GroupShape {
    Plain(Stabilisers),
    Giant(Giant),
    Product(Vec<Factor>),
}

/// The most images that a list of elements may hold, which is a limit for groups on very many points.
pub(crate) const MOST_IMAGES: usize = 1 << 26;

/// Up to this degree, a chain is as quick as any special shape.
const SMALL_DEGREE: usize = 64;

impl Group {
    /// The group of all products of `generators`, which may differ in degree, repeat or be trivial.
    pub fn new(generators: impl IntoIterator<Item = Perm>) -> Self {
        Self::on(0, generators)
    }

    /// As [`Group::new`], acting on at least `degree` points.
    pub fn on(degree: usize, generators: impl IntoIterator<Item = Perm>) -> Self {
        let generators: Vec<_> = generators.into_iter().collect();
        let degree = generators.iter().map(Perm::degree).fold(degree, usize::max);
        let (shape, order, is_order_given, spare_chain, classes) = Default::default();
        let shared =
            Shared { degree, generators, shape, order, is_order_given, spare_chain, classes };
        Self(Arc::new(shared))
    }

    /// As [`Group::new`], for generators whose group has this order by a theorem.
    pub(crate) fn of_order(order: BigUint, generators: Vec<Perm>) -> Self {
        let shared = Arc::into_inner(Self::new(generators).0).expect("it is new");
        Self(Arc::new(Shared { order: order.into(), is_order_given: true, ..shared }))
    }

    fn with_shape(self, shape: GroupShape) -> Self {
        self.0.shape.get_or_init(|| shape);
        self
    }

    /// The chain must be complete, with its points ascending.
    pub(crate) fn from_chain(chain: Stabilisers) -> Self {
        Self::on(chain.degree(), chain.strong_generators().cloned())
            .with_shape(GroupShape::Plain(chain))
    }

    pub(crate) fn from_giant(giant: Giant, degree: usize) -> Self {
        let group = Self::on(degree, giant.generators(degree));
        if giant.points.len() < 8 { group } else { group.with_shape(GroupShape::Giant(giant)) }
    }

    pub(crate) fn shape(&self) -> &GroupShape {
        self.0.shape.get_or_init(|| {
            let (generators, degree) = (self.generators(), self.degree());
            let order = self.0.order.get().filter(|_| self.0.is_order_given);
            (degree > SMALL_DEGREE)
                .then(|| factors::split(generators, degree))
                // One factor is worth it too, if it leaves out nearly all the points.
                .filter(|factors| {
                    factors.len() > 1 || factors.iter().any(|only| 64 * only.points.len() < degree)
                })
                .map_or_else(|| proof::build(generators, degree, order), GroupShape::Product)
        })
    }

    pub(crate) fn chain(&self) -> &Stabilisers {
        if let GroupShape::Plain(chain) = self.shape() {
            return chain;
        }
        self.0.spare_chain.get_or_init(|| {
            let (mut chain, mut rng) = (Stabilisers::trivial(self.degree(), &[]), shaker::seeded());
            chain.fill(&self.order(), || self.random(&mut rng));
            chain
        })
    }

    /// What `find` gave when it first ran to its end.
    pub(crate) fn remembered_classes(
        &self,
        find: impl FnOnce() -> Result<Option<Classes>, Error>,
    ) -> Result<Option<&Classes>, Error> {
        let found = if self.0.classes.get().is_none() { find()? } else { None };
        Ok(self.0.classes.get_or_init(|| found).as_ref())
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
        if let [only] = self.generators() {
            return self.0.order.get_or_init(|| only.order()).clone();
        }
        let order = self.0.order.get_or_init(|| match self.shape() {
            GroupShape::Plain(chain) => chain.order(),
            GroupShape::Giant(giant) => giant.order(),
            GroupShape::Product(factors) => {
                factors.iter().map(|factor| factor.group.order()).product()
            }
        });
        order.clone()
    }

    /// Whether `perm` is an element.
    pub fn contains(&self, perm: &Perm) -> bool {
        match self.shape() {
            GroupShape::Plain(chain) => chain.contains(perm),
            GroupShape::Giant(giant) => giant.contains(perm),
            GroupShape::Product(factors) => factors::contains(factors, perm),
        }
    }

    /// Whether the identity is the only element.
    pub fn is_trivial(&self) -> bool {
        self.generators().iter().all(Perm::is_identity)
    }

    /// Whether all elements commute.
    pub fn is_abelian(&self) -> bool {
        if let Some(GroupShape::Product(factors)) = self.0.shape.get() {
            return factors.iter().all(|factor| factor.group.is_abelian());
        }
        self.generators().iter().unique().tuple_combinations().all(|(a, b)| a * b == b * a)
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
        if let GroupShape::Giant(giant) = self.shape() {
            let (mut giant, fixed) = (giant.clone(), points.iter().sorted().collect_vec());
            giant.points.retain(|point| fixed.binary_search(&point).is_err());
            return Self::from_giant(giant, self.degree());
        }
        Self::from_chain(self.chain().stabiliser(points))
    }

    /// The subgroup that keeps `points` as a set. Found by backtrack search.
    pub fn set_stabiliser(&self, points: &[usize]) -> Group {
        let mut inside = vec![false; self.degree()];
        points
            .iter()
            .filter(|&&point| point < self.degree())
            .for_each(|&point| inside[point] = true);
        self.colouring_stabiliser(&inside)
    }

    /// The subgroup that takes each point `p` to one with the same `colours[p]`. Points past the
    /// list share one more colour. Found by backtrack search.
    ///
    /// ```
    /// let s5: permgroup::Group = "S5".parse()?;
    /// assert_eq!(s5.colouring_stabiliser(b"abbab").order(), (2u32 * 6).into());
    /// # Ok::<(), permgroup::notation::ParseError>(())
    /// ```
    pub fn colouring_stabiliser<C: Eq + Hash>(&self, colours: &[C]) -> Group {
        self.colouring_stabiliser_until(colours, &Control::new()).expect("nothing stops it")
    }

    /// As [`Group::colouring_stabiliser`], by a search that can be stopped.
    ///
    /// # Errors
    /// [`Error::Stopped`].
    pub(crate) fn colouring_stabiliser_until<C: Eq + Hash>(
        &self,
        colours: &[C],
        control: &Control,
    ) -> Result<Group, Error> {
        let mut numbers = rustc_hash::FxHashMap::default();
        let number = |point: usize| *numbers.entry(colours.get(point)).or_insert(point);
        let colours = (0..self.degree()).map(number).collect_vec();
        backtrack::keeping_colours(self.chain(), &colours, control).map(Self::from_chain)
    }

    /// The subgroup that commutes with each of `perms`, which need not be elements. Found by
    /// backtrack search.
    pub fn centraliser(&self, perms: &[Perm]) -> Group {
        self.centraliser_until(perms, &Control::new()).expect("nothing stops it")
    }

    /// As [`Group::centraliser`], by a search that can be stopped.
    ///
    /// # Errors
    /// [`Error::Stopped`].
    pub fn centraliser_until(&self, perms: &[Perm], control: &Control) -> Result<Group, Error> {
        let pattern = Pattern::of_arrows(perms, self.degree());
        let mut search = Search::of_arrows(self.chain(), &pattern).watching(control);
        let found = search.keeping(&pattern, usize::MAX);
        control.proceed().map(|()| Self::from_chain(found.rebased(&[])))
    }

    /// An element `g` with `from.conjugate_by(g) == to`, if there is one.
    pub fn conjugating_element(&self, from: &Perm, to: &Perm) -> Option<Perm> {
        let pattern = |perm| Pattern::of_arrows(std::slice::from_ref(perm), self.degree());
        let found =
            Search::of_arrows(self.chain(), &pattern(from)).transporter(&pattern(to), usize::MAX);
        found.filter(|element| from.conjugate_by(element) == *to)
    }

    /// Whether all points form one orbit.
    pub fn is_transitive(&self) -> bool {
        orbits::orbits(self.generators(), self.degree()).len() <= 1
    }

    /// A partition of the points into the smallest blocks that the group moves as wholes. `None`
    /// if the group is primitive, so that there are none, or is not transitive.
    pub fn blocks(&self) -> Option<Vec<Vec<usize>>> {
        match self.shape() {
            GroupShape::Plain(chain) if self.is_transitive() => {
                blocks::minimal_blocks(self.generators(), chain)
            }
            _ => None,
        }
    }

    /// Whether the group is transitive and has no [`blocks`](Self::blocks).
    pub fn is_primitive(&self) -> bool {
        self.is_transitive() && self.blocks().is_none()
    }

    /// A uniformly random element.
    pub fn random(&self, rng: &mut impl Rng) -> Perm {
        match self.shape() {
            GroupShape::Plain(chain) => chain.random(rng),
            GroupShape::Giant(giant) => giant.random(self.degree(), rng),
            GroupShape::Product(factors) => {
                factors::join(factors, self.degree(), |part| part.group.random(rng))
            }
        }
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
        match self.shape() {
            GroupShape::Giant(giant) if self.degree() > SMALL_DEGREE => {
                giant.least_in_coset(self.degree(), perm)
            }
            GroupShape::Product(factors) => factors::least_in_coset(factors, self.degree(), perm),
            _ => self.chain().least_in_coset(perm),
        }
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
pub(crate) mod tests;
