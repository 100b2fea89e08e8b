use std::collections::HashSet;

use itertools::Itertools;
use rand::Rng;
use rand::seq::SliceRandom;

use super::shaker::seeded;
use crate::{Group, Perm};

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

#[test]
fn a_chain_holds_exactly_the_products_of_the_generators() {
    let mut rng = seeded();
    for group in small_groups() {
        let all = closure(&group);
        assert_eq!(group.order(), all.len().into());
        assert_eq!(group.elements().count(), all.len());
        assert_eq!(group.elements().collect::<HashSet<_>>(), all);
        let stranger = shuffled(7, &mut rng);
        assert_eq!(group.contains(&stranger), all.contains(&stranger));
    }
}

#[test]
fn stabilisers_and_coset_representatives_agree_with_a_listing() {
    let mut rng = seeded();
    let images = |perm: &Perm| (0..7).map(|point| perm.image(point)).collect_vec();
    for group in small_groups() {
        let perm = shuffled(7, &mut rng);
        let points = [perm.image(0), perm.image(1)];
        for (group, points) in [(group.stabiliser(&points[..1]), &points[1..]), (group, &points)] {
            let mut all = closure(&group);
            let least = all.iter().map(|element| element * &perm).min_by_key(images);
            assert_eq!(Some(group.coset_representative(&perm)), least);
            all.retain(|element| points.iter().all(|&point| element.image(point) == point));
            assert_eq!(group.stabiliser(points).elements().collect::<HashSet<_>>(), all);
        }
    }
}
