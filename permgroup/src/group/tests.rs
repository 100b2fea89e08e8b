use crate::samples::{group, seeded, shuffled};
use crate::{Group, Perm};

#[test]
fn a_product_has_the_coset_representatives_that_its_chain_gives() {
    let (product, whole, mut rng) = (group("A30 x D20 x M24"), group("S80"), seeded());
    assert!(matches!(product.shape(), super::GroupShape::Product(_)));
    for perm in (0..20).map(|_| whole.random(&mut rng)) {
        assert_eq!(product.coset_representative(&perm), product.chain().least_in_coset(&perm));
    }
}

#[test]
fn special_shapes_answer_as_their_chains_do() {
    let mut rng = seeded();
    for name in ["S70", "A70", "A71", "A9 x D30 x S33"] {
        let group = group(name);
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
    for name in ["C200000", "C59049", "D50000", "C20000 x C3"] {
        let group = group(name);
        assert!(group.chain().stored_images() < 200 * group.degree(), "{name}");
    }
}
