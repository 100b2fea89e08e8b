use crate::construct::Family::{self, *};
use crate::construct::direct_product;
use crate::samples::{seeded, shuffled};
use crate::{Group, Perm};

pub(crate) fn product(factors: &[Family]) -> Group {
    direct_product(Vec::from_iter(factors.iter().map(|factor| factor.sample())).iter()).unwrap()
}

#[test]
fn a_product_has_the_coset_representatives_that_its_chain_gives() {
    let product = product(&[Alternating(30), Dihedral(20), Mathieu(24)]);
    let (whole, mut rng) = (Symmetric(80).sample(), seeded());
    assert!(matches!(product.shape(), super::GroupShape::Product(_)));
    for perm in (0..20).map(|_| whole.random(&mut rng)) {
        assert_eq!(product.coset_representative(&perm), product.chain().least_in_coset(&perm));
    }
}

#[test]
fn special_shapes_answer_as_their_chains_do() {
    let mut rng = seeded();
    let giants = [Symmetric(70), Alternating(70), Alternating(71)].map(Family::sample);
    for group in giants.into_iter().chain([product(&[Alternating(9), Dihedral(30), Symmetric(33)])])
    {
        assert!(!matches!(group.shape(), super::GroupShape::Plain(_)));
        for group in [group.stabiliser(&[3, 50]), group] {
            let chain = group.chain();
            for perm in [shuffled(70, &mut rng), shuffled(72, &mut rng), group.random(&mut rng)] {
                assert_eq!(group.contains(&perm), chain.contains(&perm));
                assert_eq!(group.coset_representative(&perm), chain.least_in_coset(&perm));
            }
        }
    }
}

#[test]
fn a_tree_reaches_round_a_cycle_of_any_length() {
    for length in 2..400 {
        let group = Group::on(5000, [Perm::rotation(length)]);
        assert_eq!(group.chain().order(), length.into());
    }
}

#[test]
fn a_long_orbit_needs_few_shortcuts_whatever_its_primes() {
    let rings = [Cyclic(200_000), Cyclic(59_049), Dihedral(50_000)].map(Family::sample);
    for group in rings.into_iter().chain([product(&[Cyclic(20_000), Cyclic(3)])]) {
        assert!(group.chain().stored_images() < 200 * group.degree(), "{}", group.degree());
    }
}
