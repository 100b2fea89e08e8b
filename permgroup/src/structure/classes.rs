//! Conjugacy classes, and the orders of elements.
//!
//! A small group is swept by the ranks of its elements. In a large one, a random element of a known
//! class's centraliser is about as likely to lie in a small class as in a large one (Jerrum, 1995);
//! the list is complete once the sizes add up to the order.

use std::collections::BTreeMap;
use std::slice::from_ref;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rand::Rng;
use rustc_hash::FxHashMap;

use super::partitions;
use crate::group::Shape;
use crate::group::backtrack::{Pattern, Search};
use crate::group::shaker::seeded;
use crate::group::stabilisers::Stabilisers;
use crate::{Error, Group, Perm};

/// The images that may be looked up before giving in: a second or two.
const MOST_WORK: usize = 400_000_000;
/// The most points of a giant whose classes are listed, and whose classes are counted.
const MOST_LISTED: usize = 50;
const MOST_COUNTED: usize = 2000;

/// All the conjugates of one element.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConjugacyClass {
    representative: Perm,
    size: BigUint,
}

impl ConjugacyClass {
    pub(super) fn new(representative: Perm, size: BigUint) -> Self {
        Self { representative, size }
    }

    /// One of its elements.
    pub fn representative(&self) -> &Perm {
        &self.representative
    }

    /// How many elements it has.
    pub fn size(&self) -> &BigUint {
        &self.size
    }
}

impl Group {
    /// The conjugacy classes, by the order of their elements and then by size.
    ///
    /// # Errors
    /// [`Error::TooCostly`] if they cannot be found within a fixed amount of work.
    pub fn conjugacy_classes(&self) -> Result<Vec<ConjugacyClass>, Error> {
        let classes = match self.shape() {
            Shape::Giant(giant) => (giant.points.len() <= MOST_LISTED)
                .then(|| partitions::classes(giant, self.degree())),
            Shape::Product(_) if self.order().bits() > 200 => None,
            _ => by_sweep(self).or_else(|| by_sampling(self.chain())),
        };
        let mut classes = classes.ok_or(Error::TooCostly("the conjugacy classes"))?;
        classes.sort_by_cached_key(|ConjugacyClass { representative, size }| {
            (representative.order(), size.clone(), representative.clone())
        });
        Ok(classes)
    }

    /// The number of conjugacy classes, which is at times known when they cannot be listed.
    ///
    /// # Errors
    /// As [`Group::conjugacy_classes`].
    pub fn class_count(&self) -> Result<BigUint, Error> {
        match self.shape() {
            Shape::Giant(giant) if giant.points.len() <= MOST_COUNTED => {
                Ok(partitions::count(giant))
            }
            Shape::Product(factors) => {
                factors.iter().map(|part| part.group.class_count()).product()
            }
            _ if self.is_abelian() => Ok(self.order()),
            _ => Ok(self.conjugacy_classes()?.len().into()),
        }
    }

    /// How many elements there are of each order.
    ///
    /// # Errors
    /// As [`Group::conjugacy_classes`].
    pub fn element_orders(&self) -> Result<BTreeMap<BigUint, BigUint>, Error> {
        let mut counts = BTreeMap::new();
        for class in self.conjugacy_classes()? {
            *counts.entry(class.representative.order()).or_default() += class.size;
        }
        Ok(counts)
    }
}

pub(super) fn by_sweep(group: &Group) -> Option<Vec<ConjugacyClass>> {
    let chain = group.chain();
    let levels = chain.levels().len();
    let product = if group.degree() <= 64 { 8 } else { group.degree() };
    let each = (levels + 2) * product + group.generators().len() * (levels * levels + 8);
    let order = group.order().to_usize().filter(|&order| order <= MOST_WORK / 2 / each)?;

    let inverses: Vec<_> = group.generators().iter().map(Perm::inverse).collect();
    let (mut seen, mut classes) = (vec![false; order], Vec::new());
    for first in 0..order as u64 {
        if std::mem::replace(&mut seen[first as usize], true) {
            continue;
        }
        let (mut pending, mut size, mut least) = (vec![first], 0u64, chain.unrank(first));
        while let Some(rank) = pending.pop() {
            let perm = chain.unrank(rank);
            let conjugates = group.generators().iter().zip(&inverses).map(|(by, inverse)| {
                chain.rank(|point| by.image(perm.image(inverse.image(point))))
            });
            pending
                .extend(conjugates.filter(|&at| !std::mem::replace(&mut seen[at as usize], true)));
            (size, least) = (size + 1, least.min(perm));
        }
        classes.push(ConjugacyClass::new(least, size.into()));
    }
    Some(classes)
}

pub(super) fn by_sampling(chain: &Stabilisers) -> Option<Vec<ConjugacyClass>> {
    let (order, degree, mut rng) = (chain.order(), chain.degree(), seeded());
    let (mut classes, mut centralisers) = (Vec::new(), Vec::<Stabilisers>::new());
    let mut searches = FxHashMap::<Vec<usize>, Vec<Search>>::default();
    let (mut covered, mut work) = (BigUint::ZERO, 0);
    let mut perm = Perm::identity(degree);
    while covered < order {
        let pattern = Pattern::of_arrows(from_ref(&perm), degree);
        let alike = searches.entry(perm.cycle_type()).or_default();
        work += 40 * degree;
        let is_known = alike.iter_mut().any(|search| {
            let found = search.transporter(&pattern, MOST_WORK.saturating_sub(work)).is_some();
            work += std::mem::take(&mut search.work);
            found
        });
        if !is_known && work <= MOST_WORK {
            let mut search = Search::of_arrows(chain, &pattern);
            let centraliser = search.keeping(&pattern, MOST_WORK - work);
            // The memory that a search keeps is charged for too.
            work += std::mem::take(&mut search.work) + 2 * chain.stored_images();
            let size = &order / centraliser.order();
            covered += &size;
            classes.push(ConjugacyClass::new(perm, size));
            centralisers.push(centraliser);
            alike.push(search);
        }
        if work > MOST_WORK {
            return None;
        }
        perm = centralisers[rng.random_range(0..classes.len() as u32) as usize].random(&mut rng);
    }
    Some(classes)
}
