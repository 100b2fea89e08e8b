use std::collections::HashMap;

use itertools::Itertools;
use permgroup::small::*;
use permgroup::structure::Lattice;
use permgroup::{Control, Group, Perm};

use crate::samples::group;
use crate::samples::seeded;

fn all(orders: impl Iterator<Item = usize>) -> impl Iterator<Item = (Identity, Group)> {
    orders.flat_map(|order| {
        list(order)
            .unwrap()
            .into_iter()
            .zip(1..)
            .map(move |(it, number)| (it, small_group(order, number).unwrap()))
    })
}

/// The same group, by other generators, on its own elements.
fn disguised(original: &Group) -> Group {
    let (mut rng, mut generators) = (seeded(), Vec::new());
    while Group::new(generators.clone()).order() < original.order() {
        generators.push(original.random(&mut rng));
    }
    let numbers: HashMap<Perm, usize> = original.elements().zip(0..).collect();
    let action =
        |by: &Perm| Perm::from_images(original.elements().map(|it| numbers[&(it * by)])).unwrap();
    Group::new(generators.iter().map(action))
}

#[test]
fn every_group_of_the_catalogue_is_known_in_disguise() {
    let control = Control::new();
    for (identity, original) in all(1..=LARGEST_ORDER) {
        let twin = disguised(&original);
        assert_eq!(identify(&twin, &control), Ok(identity));
        let Ok(Comparison::Isomorphic(images)) = original.compare(&twin, &control) else {
            panic!("{twin:?}")
        };
        // A map is a homomorphism if its graph is no larger than its domain.
        let graph =
            original.generators().iter().zip(&images).map(|(a, b)| a * &crate::shifted(b, 200));
        assert_eq!(
            (Group::new(graph).order(), Group::new(images.clone())),
            (original.order(), twin)
        );
    }
}

#[test]
fn names_read_back() {
    for (identity, _) in all((1..=40).chain([60, 81, 100])) {
        assert_eq!(
            identify(&group(identity.name.as_ref().unwrap()), &Control::new()),
            Ok(identity)
        );
    }
}

#[test]
fn textbook_groups_have_the_numbers_that_gap_gives() {
    let cases = "Dic3=12,1 Q16=16,9 SD16=16,8 F20=20,3 C7:C3=21,1 GL(2,3)=48,29 SL(2,3)=24,3 U(15)=8,2 \
        C2wrC3=24,13 S4/V4=6,1 C8:C2=16,6 C5:C4=20,3 V4:C3=12,3 SL(2,3)/Z=12,3 D4/<r^2>=4,2 Z12/<4>=4,1";
    for (name, id) in cases.split_whitespace().filter_map(|case| case.split_once('=')) {
        assert_eq!(
            identify(&group(name), &Control::new()).unwrap().id.unwrap().iter().join(","),
            id,
            "{name}"
        );
    }
}

#[test]
fn larger_groups_are_named_by_their_structure() {
    let same = "S5,A6,A8,S30,M11,M24,PSL(2,7),PSL(3,4),SL(2,5),GL(2,5),PGL(2,7),D101,D30000,Q128,F110,C13:C9,\
        C2 x A5,C6 x C2 x S4,C1000 x C10^2,C2 wr S10,S3^3";
    let same = same
        .split(',')
        .map(String::from)
        .coalesce(|a, b| if b.ends_with(')') { Ok(a + "," + &b) } else { Err((a, b)) });
    let others = [
        ("GL(4,2)", "A8"),
        ("PGL(2,5)", "S5"),
        ("SL(2,4) x C3", "GL(2,4)"),
        ("U(1000)", "C100 x C2^2"),
    ];
    for (text, name) in
        same.map(|name| (name.clone(), name)).chain(others.map(|(a, b)| (a.into(), b.into())))
    {
        assert_eq!(identify(&group(&text), &Control::new()).unwrap().name, Some(name));
    }
}

#[test]
fn different_groups_get_a_reason() {
    let reason = |a, b| match group(a).compare(&group(b), &Control::new()) {
        Ok(Comparison::Different(reason)) => reason,
        other => panic!("{other:?}"),
    };
    assert_eq!(reason("D4", "Q8"), "elements of order 2: the first has 5, and the second 1");
    assert!(reason("C4:C4", "C2 x Q8").contains("square roots"));
    assert!(reason("A8", "PSL(3,4)").starts_with("elements of order"));
    assert!(reason("S12", "A12 x C2").starts_with("order of the centre"));
}

#[test]
fn automorphism_groups_have_the_published_orders() {
    for (name, order) in [
        ("C1", 1u32),
        ("C12", 4),
        ("D4", 8),
        ("Q8", 24),
        ("C2^4", 20_160),
        ("S6", 1440),
        ("M11", 7920),
    ] {
        let found = group(name).automorphisms(&Control::new()).unwrap();
        assert_eq!(
            [found.order().clone(), found.group().order()],
            [order.into(), order.into()],
            "{name}"
        );
    }
}

#[test]
fn local_subgroups_agree_with_the_lattice() {
    let control = Control::new();
    for whole in
        all([24, 36].into_iter()).map(|(_, it)| it).chain(["S5", "PSL(2,7)", "SL(2,5)"].map(group))
    {
        let lattice = Lattice::new(&whole, &control).unwrap();
        let (table, mut normal_sylows) = (lattice.table(), true);
        for class in lattice.classes() {
            let generators = class[0].generators().iter().map(|&at| table.elements()[at].clone());
            let normaliser = whole.normaliser(&Group::new(generators), &control).unwrap();
            assert_eq!(normaliser.order() * class.len(), whole.order());
        }
        for prime in [2, 3, 5, 7] {
            let sylow = whole.sylow(prime, &control).unwrap();
            let order = (0..)
                .map(|k| prime.pow(k))
                .take_while(|&q| table.elements().len().is_multiple_of(q))
                .last();
            assert!(sylow.is_subgroup_of(&whole) && sylow.order() == order.unwrap().into());
            normal_sylows &= sylow.is_normal_in(&whole);
        }
        assert_eq!(whole.is_nilpotent(), normal_sylows);
        assert_eq!(
            whole.is_simple(&control),
            Ok(lattice.classes().filter(|class| class.len() == 1).count() == 2)
        );
    }
}

#[test]
fn local_subgroups_of_large_groups_have_the_orders_that_gap_gives() {
    let control = Control::new();
    for (name, prime, power) in
        [("cube", 2, 27), ("cube", 3, 14), ("A20", 2, 17), ("S30", 5, 7), ("PSL(4,4)", 3, 4)]
    {
        let sylow = group(name).sylow(prime, &control).unwrap();
        assert!(
            sylow.is_subgroup_of(&group(name)) && sylow.order() == prime.pow(power).into(),
            "{name}"
        );
    }
    let long = Group::new([crate::rotation(23)]);
    for (name, part, order) in [
        ("M24", long, 253u32),
        ("S12", group("M11"), 7920),
        ("S16", disguised(&group("C2^4")), 322_560),
    ] {
        assert_eq!(
            group(name).normaliser(&part, &control).unwrap().order(),
            order.into(),
            "{name}"
        );
    }
}
