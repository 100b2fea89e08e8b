use std::hash::BuildHasher;

use permgroup::*;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

/// Pairs whose degrees fall on both sides of the vector's width.
fn pairs() -> impl Iterator<Item = (Perm, Perm)> {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(2);
    let mut random = move || {
        let mut images: Vec<usize> = (0..rng.random_range(0..100)).collect();
        images.shuffle(&mut rng);
        Perm::from_images(images).unwrap()
    };
    (0..500).map(move |_| (random(), random()))
}

#[test]
fn a_product_does_the_left_factor_first() {
    for (a, b) in pairs() {
        let product = &a * &b;
        assert!((0..110).all(|point| product.image(point) == b.image(a.image(point))));
        assert_eq!(Perm::product([&a, &b, &a]), product * &a);
    }
}

#[test]
fn the_laws_of_a_group_hold() {
    for (a, b) in pairs() {
        assert!((&a * &a.inverse()).is_identity());
        assert_eq!(a.pow(-3), Perm::product([&a; 3]).inverse());
        assert!(a.pow(a.order().try_into().unwrap()).is_identity());
        assert_eq!((&a * &b).sign(), a.sign() * b.sign());
        assert_eq!(&a * &a.commutator(&b), a.conjugate_by(&b));
        assert_eq!(Perm::from_cycles(a.cycles().into_iter().chain(b.cycles())).unwrap(), &a * &b);
    }
}

#[test]
fn fixed_points_at_the_end_change_neither_equality_nor_hash() {
    let hasher = std::hash::RandomState::new();
    for (a, _) in pairs() {
        let padded = &a * &Perm::identity(120);
        assert_eq!(padded, a);
        assert_eq!(hasher.hash_one(&padded), hasher.hash_one(&a));
    }
}

#[test]
fn what_is_no_bijection_is_refused() {
    assert_eq!(Perm::from_images([1, 1, 0]), Err(Error::RepeatedPoint(1)));
    assert_eq!(Perm::from_images([0, 2]), Err(Error::PointOutOfRange { point: 2, degree: 2 }));
    assert_eq!(Perm::from_cycles([[0, 6, 1, 6]]), Err(Error::RepeatedPoint(6)));
}
