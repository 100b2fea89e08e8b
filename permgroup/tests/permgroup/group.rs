use std::collections::HashSet;

use itertools::Itertools;
use permgroup::{Group, Perm};
use rand::Rng;

use crate::samples::{closure, group, seeded, shuffled, small_groups};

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

#[test]
fn backtrack_searches_agree_with_a_listing() {
    let mut rng = seeded();
    for group in small_groups().chain(["M11", "A8", "D4 x A4", "PSL(2,11)"].map(group)) {
        let all = closure(&group);
        let those =
            |keep: &dyn Fn(&Perm) -> bool| all.iter().filter(|g| keep(g)).cloned().collect();
        let listed = |found: Group| found.elements().collect::<HashSet<_>>();
        let points = 0..group.degree();

        let colours = points.clone().map(|_| rng.random_range(0..2) * rng.random_range(1..3));
        let colours = colours.collect_vec();
        let keeps =
            |g: &Perm| points.clone().all(|point| colours[g.image(point)] == colours[point]);
        assert_eq!(listed(group.colouring_stabiliser(&colours)), those(&keeps));

        for perm in [group.random(&mut rng), shuffled(group.degree() + 1, &mut rng).pow(2)] {
            let commutes = |g: &Perm| g * &perm == &perm * g;
            assert_eq!(listed(group.centraliser(std::slice::from_ref(&perm))), those(&commutes));
            let other = perm.conjugate_by(&shuffled(group.degree(), &mut rng));
            let exists = all.iter().any(|g| perm.conjugate_by(g) == other);
            assert_eq!(group.conjugating_element(&perm, &other).is_some(), exists);
        }
    }
}

#[test]
fn transversals_meet_each_coset_once() {
    for group in small_groups().filter(|group| group.order() < 1000u32.into()) {
        let subgroup = Group::new(group.generators().first().cloned());
        let members = closure(&subgroup);
        let right = group.right_transversal(&subgroup).cartesian_product(&members);
        let left = group.left_transversal(&subgroup).cartesian_product(&members);
        let all = closure(&group).into_iter().sorted().collect_vec();
        assert_eq!(right.map(|(g, h)| h * &g).sorted().collect_vec(), all);
        assert_eq!(left.map(|(g, h)| g * h).sorted().collect_vec(), all);
        let normal =
            all.iter().all(|g| members.iter().all(|h| members.contains(&h.conjugate_by(g))));
        assert_eq!(subgroup.is_normal_in(&group), normal);
    }
}

/// A named group that knows nothing but its generators.
fn from_generators(name: &str) -> Group {
    Group::new(group(name).generators().to_vec())
}

#[test]
fn named_matrix_groups_have_the_orders_of_their_generators() {
    let fields = [2, 3, 4, 5, 7, 8, 9, 13, 16, 25, 27];
    let sizes = (1..=10).cartesian_product(fields).filter(|&(n, q)| u64::pow(q, n) < 2500);
    for ((n, q), kind) in sizes.cartesian_product(["GL", "SL", "PGL", "PSL"]) {
        let name = format!("{kind}({n},{q})");
        let (named, proved) = (group(&name), from_generators(&name));
        assert_eq!(named.order(), proved.order(), "{name}");
        assert!(named.contains(&proved.random(&mut seeded())), "{name}");
    }
}

#[test]
fn large_degrees_have_their_textbook_orders() {
    let p = 10_007u64;
    assert_eq!(group("D30000").order(), 60_000u32.into());
    assert_eq!(from_generators("PSL(2,10007)").order(), (p * (p * p - 1) / 2).into());
    assert_eq!(group("A3000").order(), (3..=3000u32).product());
    assert_eq!(group("C10201").blocks().map(|blocks| blocks[0].len()), Some(101));
    assert!(group("D10007").is_primitive());
    assert_eq!(group("Q20000").centre().order(), 2u8.into());
    let turn = crate::rotation(100_000).conjugate_by(&shuffled(100_000, &mut seeded()));
    assert_eq!(Group::new([turn.pow(4), turn.pow(125)]).order(), 100_000u32.into());
}

#[test]
fn colouring_opposite_faces_alike_leaves_six_times_the_square_group() {
    // Each of five orbits of four pieces is permuted freely, with one parity in all: 24⁵ / 2.
    let colours = [0, 1, 2, 1, 2, 0].map(|colour| [colour; 8]).concat();
    assert_eq!(group("cube").colouring_stabiliser(&colours).order(), (663_552u32 * 6).into());
}
