use itertools::Itertools;
use num_bigint::BigUint;
use permgroup::structure::*;
use permgroup::{Error, Group, Perm};

use crate::samples::{closure, group, small_groups};

#[test]
fn centres_and_derived_subgroups_agree_with_a_listing() {
    for group in small_groups().filter(|group| group.order() < 200u8.into()) {
        let all = closure(&group);
        let central = all.iter().filter(|&a| all.iter().all(|b| a * b == b * a));
        assert_eq!(group.centre(), Group::new(central.cloned()));
        let commutators = all.iter().cartesian_product(&all).map(|(a, b)| a.commutator(b));
        assert_eq!(group.derived_subgroup(), Group::new(commutators.unique()));
    }
}

#[test]
fn the_centre_of_the_cube_group_flips_twelve_edges() {
    let centre = group("cube").centre();
    assert_eq!(
        centre.elements().map(|perm| perm.cycle_type()).collect_vec(),
        [vec![], vec![2; 12]]
    );
}

#[test]
fn element_orders_agree_with_a_listing() {
    for group in small_groups().chain(["C12 x C18", "C360", "D40 x C30"].map(group)) {
        let counts = closure(&group).iter().counts_by(|perm| perm.order());
        let counts = counts.into_iter().map(|(order, count)| (order, count.into()));
        assert_eq!(group.element_orders(), Ok(counts.collect()));
    }
}

#[test]
fn class_counts_are_the_published_ones() {
    // The ATLAS of Finite Groups, and MacMahon's p(100).
    for (name, count) in [("M23", 17u32), ("M24", 26), ("A13", 55), ("S100", 190_569_292)] {
        assert_eq!(group(name).class_count(), Ok(count.into()));
    }
    let orders = group("A5").element_orders().unwrap().into_iter().collect_vec();
    assert_eq!(orders, [(1u8, 1u8), (2, 15), (3, 20), (5, 24)].map(|(a, b)| (a.into(), b.into())));
}

#[test]
fn a_quotient_has_the_index_as_its_order() {
    let (s4, cube) = (group("S4"), group("cube"));
    let quotient = s4.quotient(&group("V4")).unwrap();
    assert_eq!((quotient.order(), quotient.is_abelian()), (BigUint::from(6u8), false));
    assert_eq!(cube.quotient(&cube.derived_subgroup()).unwrap().order(), 2u8.into());
    assert_eq!(s4.quotient(&group("S3")), Err(Error::NotNormal));
    // The centre is the superflip's.
    assert_eq!(cube.quotient(&cube.centre()).unwrap().order(), cube.order() / 2u8);
}

#[test]
fn the_generators_of_a_quotient_are_images_of_the_groups() {
    for group in small_groups() {
        let degree = group.degree();
        for normal in group.derived_series().into_iter().chain([group.centre()]) {
            let quotient = group.quotient(&normal).unwrap();
            let pairs = group.generators().iter().zip_eq(quotient.generators()).map(|(a, b)| {
                let added = (0..b.degree()).map(|point| degree + b.image(point));
                Perm::from_images((0..degree).map(|point| a.image(point)).chain(added)).unwrap()
            });
            // The graph of a homomorphism is no larger than its domain.
            let graph = Group::new(pairs);
            assert_eq!(graph.order(), group.order());
            assert_eq!(graph.stabiliser(&Vec::from_iter(degree..graph.degree())), normal);
        }
    }
}

#[test]
fn lattices_have_the_published_sizes() {
    // OEIS A005432 and A000638 for the symmetric groups; A006116 for the elementary abelian one.
    for (name, subgroups, classes) in [
        ("S4", 30, 11),
        ("S6", 1455, 56),
        ("C2^5", 374, 374),
        ("S7", 11_300, 96),
        ("M11", 8651, 39),
    ] {
        let lattice = Lattice::new(&group(name), &permgroup::Control::new()).unwrap();
        let last = lattice.subgroups().last().unwrap();
        assert_eq!((lattice.subgroups().len(), last.class() + 1), (subgroups, classes));
    }
}

#[test]
fn a_subgroup_is_maximal_in_just_those_with_nothing_between() {
    let whole = group("S4 x C2");
    let lattice = Lattice::new(&whole, &permgroup::Control::new()).unwrap();
    let (all, elements) = (lattice.subgroups(), lattice.table().elements());
    let below = |a: &Subgroup, b: &Subgroup| {
        a.order() < b.order() && a.elements().all(|element| b.elements().contains(&element))
    };
    for low in all {
        let covers =
            |high| below(low, high) && !all.iter().any(|mid| below(low, mid) && below(mid, high));
        assert_eq!(low.maximal_in(), all.iter().positions(covers).collect_vec());
        let group = Group::new(low.generators().iter().map(|&at| elements[at].clone()));
        assert_eq!(closure(&group), low.elements().map(|at| elements[at].clone()).collect());
        assert_eq!(low.is_normal(), group.is_normal_in(&whole));
    }
}
