//! Groups to try, which the tests in `src` share.

use std::collections::HashSet;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Group, Perm};

pub(crate) fn seeded() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(0x5c4e1e4)
}

/// Every product of the generators, by closure.
pub(crate) fn closure(group: &Group) -> HashSet<Perm> {
    let mut found = HashSet::from([Perm::identity(group.degree())]);
    let mut queue = Vec::from_iter(found.clone());
    while let Some(element) = queue.pop() {
        let products = group.generators().iter().map(|generator| &element * generator);
        queue.extend(products.filter(|product| found.insert(product.clone())));
    }
    found
}

pub(crate) fn shuffled(degree: usize, rng: &mut impl Rng) -> Perm {
    let mut images = Vec::from_iter(0..degree);
    images.shuffle(rng);
    Perm::from_images(images).unwrap()
}

/// Groups of many kinds on up to seven points.
pub(crate) fn small_groups() -> impl Iterator<Item = Group> {
    let mut rng = seeded();
    (0..120).map(move |case| {
        let mut generator = || shuffled(3 + case % 5, &mut rng).pow(rng.random_range(1..7));
        Group::on(7, (0..case % 4).map(|_| generator()))
    })
}

pub(crate) fn group(text: &str) -> Group {
    text.parse().unwrap()
}
