use std::collections::HashMap;

use permgroup::pruning::*;
use permgroup::{Control, Error, Group, Perm};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

fn with_inverses(generators: &[Perm]) -> Vec<Perm> {
    generators.iter().flat_map(|generator| [generator.clone(), generator.inverse()]).collect()
}

/// Compares a table with a search that names each coset by its canonical representative.
fn check(generators: &[Perm], subgroup: &Group) {
    let moves = with_inverses(generators);
    let table = CosetTable::new(&moves, subgroup, 1 << 30, &Control::new()).unwrap();
    let mut queue = vec![subgroup.coset_representative(&Perm::identity(0))];
    let mut distances = HashMap::from([(queue[0].clone(), 0)]);
    let mut at = 0;
    while let Some(element) = queue.get(at).cloned() {
        let (coset, distance) = (table.locate(&element).unwrap(), distances[&element]);
        let way: Vec<_> = table.way_home(coset).map(|turn| &moves[turn]).collect();
        assert_eq!(way.len(), distance);
        assert!(subgroup.contains(&(&element * &Perm::product(way))));
        for (turn, perm) in moves.iter().enumerate() {
            let next = subgroup.coset_representative(&(&element * perm));
            assert_eq!(table.locate(&next), Some(table.step(coset, turn)));
            if !distances.contains_key(&next) {
                distances.insert(next.clone(), distance + 1);
                queue.push(next);
            }
        }
        at += 1;
    }
    assert_eq!(table.index(), queue.len() as u64);
}

#[test]
fn random_subgroups_of_groups_with_several_orbits_are_numbered_rightly() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(3);
    for _ in 0..40 {
        let mut random = || {
            let mut images: Vec<usize> = (0..12).collect();
            [0..5, 5..9, 9..12].into_iter().for_each(|orbit| images[orbit].shuffle(&mut rng));
            Perm::from_images(images).unwrap()
        };
        let group = Group::new([random(), random()]);
        let subgroup = Group::new((0..rng.random_range(0..3)).map(|_| group.random(&mut rng)));
        check(group.generators(), &subgroup);
    }
}

#[test]
fn a_diagonal_subgroup_needs_both_orbits_at_once() {
    // On each orbit alone it is the whole of S7.
    let perm = |cycles: &[&[usize]]| Perm::from_cycles(cycles).unwrap();
    let (left, right): (&[usize], &[usize]) = (&[0, 1, 2, 3, 4, 5, 6], &[7, 8, 9, 10, 11, 12, 13]);
    let generators = [perm(&[left]), perm(&[&[0, 1]]), perm(&[right]), perm(&[&[7, 8]])];
    check(&generators, &Group::new([perm(&[left, right]), perm(&[&[0, 1], &[7, 8]])]));
}

#[test]
fn the_way_home_may_be_longer_than_a_byte_can_count() {
    check(&[Perm::from_images((1..700).chain([0])).unwrap()], &Group::new([]));
}

#[test]
fn what_cannot_be_tabled_is_refused() {
    let cycle = Perm::from_images((1..30).chain([0])).unwrap();
    let swap = Perm::from_cycles([[0, 1]]).unwrap();
    let table = |moves: &[Perm], subgroup: &[Perm]| {
        CosetTable::new(moves, &Group::new(subgroup.to_vec()), 1 << 30, &Control::new())
            .unwrap_err()
    };
    assert!(matches!(table(std::slice::from_ref(&cycle), &[]), Error::NoInverse(_)));
    assert!(matches!(
        table(&[cycle.clone(), cycle.inverse()], std::slice::from_ref(&swap)),
        Error::NotInGroup(_)
    ));
    assert!(matches!(table(&with_inverses(&[cycle, swap]), &[]), Error::OutOfMemory { .. }));
}
