//! The symmetric and alternating groups, which need no chain.

use itertools::Itertools;
use num_bigint::BigUint;
use rand::Rng;
use rand::seq::SliceRandom;

use super::numbers::{is_prime, product};
use super::orbits::orbits;
use super::stabilisers::Stabilisers;
use crate::Perm;

/// All permutations of some points, or all even ones.
#[derive(Clone, Debug)]
pub(crate) struct Giant {
    /// Ascending.
    pub(crate) points: Vec<usize>,
    pub(crate) alternating: bool,
}

impl Giant {
    /// Whether the chain shows that a group which moves `support` points is 6-transitive on them.
    /// By the classification of finite simple groups, only giants are.
    pub(super) fn is_shown_by(chain: &Stabilisers, support: usize) -> bool {
        let full = chain.levels().iter().enumerate().take(6);
        full.take_while(|(depth, level)| level.len() + depth == support).count() == 6
    }

    /// Whether some elements show that a group which moves `support` points is a giant. By Jordan's
    /// theorem it is, if it is transitive and has a cycle of prime length p, n/2 < p < n − 2.
    ///
    /// On many points this is far quicker than six levels of a chain. It gives up as soon as the
    /// elements look unlike a giant's, whose long cycles are few and differ in length.
    pub(super) fn is_shown_by_cycles(
        generators: &[Perm],
        support: usize,
        mut element: impl FnMut() -> Perm,
    ) -> bool {
        const FEWEST_POINTS: usize = 200;
        const MOST_DRAWS: usize = 500;
        const MOST_ODDITIES: usize = 4;
        if support < FEWEST_POINTS {
            return false;
        }
        let (mut oddities, mut previous) = (0, Vec::new());
        for _ in 0..MOST_DRAWS {
            let perm = element();
            let lengths = perm.cycle_type();
            let longest = lengths.first().copied().unwrap_or(0);
            if (support / 2 + 1..support - 2).contains(&longest) && is_prime(longest) {
                return orbits(generators, perm.degree())
                    .iter()
                    .any(|orbit| orbit.len() == support);
            }
            let is_odd =
                lengths.len() > 64 || lengths.get(1) == Some(&longest) || lengths == previous;
            (oddities, previous) = (oddities + usize::from(is_odd), lengths);
            if oddities == MOST_ODDITIES {
                break;
            }
        }
        false
    }

    pub(super) fn new(points: Vec<usize>, generators: &[Perm]) -> Self {
        Self { points, alternating: generators.iter().all(|generator| generator.sign() > 0) }
    }

    pub(super) fn order(&self) -> BigUint {
        product(2 + usize::from(self.alternating)..=self.points.len())
    }

    pub(super) fn contains(&self, perm: &Perm) -> bool {
        let moved = |&point: &usize| perm.image(point) != point;
        self.points.iter().copied().filter(moved).count()
            == (0..perm.degree()).filter(moved).count()
            && self.allows(perm)
    }

    fn allows(&self, perm: &Perm) -> bool {
        !self.alternating || perm.sign() > 0
    }

    /// The element that sends the points to `images`, or to those with the last two exchanged.
    fn sending_to(&self, mut images: Vec<usize>, degree: usize) -> Perm {
        let local = |images: &[usize]| Perm::from_fn(images.len(), |at| images[at]);
        if !self.allows(&local(&images)) {
            images.swap(self.points.len() - 1, self.points.len() - 2);
        }
        local(&images).spread(&self.points, degree)
    }

    pub(super) fn random(&self, degree: usize, rng: &mut impl Rng) -> Perm {
        let mut images = Vec::from_iter(0..self.points.len());
        images.shuffle(rng);
        self.sending_to(images, degree)
    }

    pub(super) fn least_in_coset(&self, degree: usize, perm: &Perm) -> Perm {
        let ascending = (0..self.points.len()).sorted_by_key(|&at| perm.image(self.points[at]));
        self.sending_to(ascending.collect(), degree) * perm
    }

    /// A long cycle and a short one, or fewer where those are trivial or equal.
    pub(crate) fn generators(&self, degree: usize) -> Vec<Perm> {
        let (count, short) = (self.points.len(), 2 + usize::from(self.alternating));
        if count < short {
            return Vec::new();
        }
        let skipped = usize::from(self.alternating && count.is_multiple_of(2));
        let cycle = |points: &[usize]| Perm::rotation(points.len()).spread(points, degree);
        [&self.points[skipped..], &self.points[..short]].into_iter().dedup().map(cycle).collect()
    }
}
