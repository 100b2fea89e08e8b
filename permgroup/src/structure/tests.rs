use itertools::Itertools;
use num_bigint::BigUint;

use super::*;
use crate::Error;
use crate::construct::Family::{self, *};
use crate::construct::wreath_product;
use crate::group::tests::product;
use crate::samples::small_groups;

#[test]
fn the_three_ways_to_find_classes_agree() {
    let sizes = |classes: crate::group::Classes| {
        classes.into_iter().map(|(perm, size)| (perm.cycle_type(), size)).sorted().collect_vec()
    };
    let named = [Symmetric(8), Alternating(8), Alternating(9), Mathieu(11), Dihedral(66)];
    let larger =
        named.map(Family::sample).into_iter().chain([product(&[Dicyclic(2), Dihedral(6)])]);
    for group in small_groups().chain(larger) {
        let swept = sizes(classes::by_sweep(&group).unwrap());
        assert_eq!(sizes(classes::by_sampling(&group, &crate::Control::new()).unwrap()), swept);
        let listed = group.conjugacy_classes().unwrap().into_iter();
        let listed = listed.map(|class| (class.representative().clone(), class.size().clone()));
        assert_eq!(sizes(listed.collect()), swept);
        assert_eq!(group.class_count(), Ok(swept.len().into()));
    }
}

#[test]
fn large_groups_have_the_classes_that_gap_counts() {
    let linear = Linear(crate::construct::Linear::Psl, 4, 4).sample();
    let wreath = wreath_product(&Cyclic(2).sample(), &Symmetric(10).sample()).unwrap();
    for (group, count) in [(linear, 84u32), (wreath, 481), (Cube.sample(), 81_120)] {
        let mut covered = BigUint::ZERO;
        assert_eq!(group.class_count(), Ok(count.into()));
        for (perm, size) in group.classes(&crate::Control::new()).unwrap() {
            assert!(group.contains(perm));
            covered += size;
        }
        assert_eq!(covered, group.order());
    }
}

#[test]
fn a_stopped_search_gives_no_answer_and_spoils_none() {
    let (control, m24) = (crate::Control::new(), Mathieu(24).sample());
    control.stop();
    assert_eq!(m24.centraliser_until(&m24.generators()[1..2], &control), Err(Error::Stopped));
    assert_eq!(m24.colouring_stabiliser_until(b"aabba", &control), Err(Error::Stopped));
    assert_eq!(m24.class_count_until(&control), Err(Error::Stopped));
    assert_eq!(m24.class_count(), Ok(26u8.into()));
}
