use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::construct::Family;

#[test]
fn a_search_finishes_that_no_one_table_fits() {
    let (flips, control) = (Family::Pancake(11).sample(), Control::new());
    let moves = flips.generators().iter().map(|flip| (flip.clone(), 1)).collect_vec();
    let goal = Goal::fixing(&(0..11).collect_vec());
    let search = OptimalSearch::new(moves, goal, 32 << 20, &control).unwrap();
    // No two neighbours of this stack belong together, so each takes a flip (Gates and Papadimitriou).
    let stack = Perm::from_images([1, 3, 5, 7, 9, 0, 10, 8, 6, 4, 2]).unwrap().inverse();
    let found = search.find(&stack, Wanted::default(), &control).unwrap();
    // And 13 flips sort any stack of 11 (OEIS A058986).
    assert!(search.table().is_none() && (11..=13).contains(&found.solutions[0].len()));
}

/// Every sequence of up to `most` moves that solves `element` and has no spare move, cheapest first.
fn by_trial(moves: &MoveSet, goal: &Goal, element: &Perm, most: usize) -> Vec<Vec<usize>> {
    let (mut all, mut sequences) = (Vec::new(), vec![Vec::new()]);
    for _ in 0..most {
        let longer = |way: &Vec<usize>| {
            moves
                .after(way.last().copied())
                .iter()
                .map(|&turn| [way, &[turn][..]].concat())
                .collect_vec()
        };
        sequences = sequences.iter().flat_map(longer).collect();
        let serves = |way: &&Vec<usize>| {
            moves.solves(element, way, goal) && !moves.has_spare(element, way, goal)
        };
        all.extend(sequences.iter().filter(serves).cloned());
    }
    all
}

#[test]
fn lists_are_those_of_trial_whether_or_not_moves_are_blocked() {
    let (mut rng, control, mut listed) = (ChaCha8Rng::seed_from_u64(2), Control::new(), 0);
    let all = Family::Symmetric(7).sample();
    for round in 0..40 {
        let generators = [0; 3].map(|_| all.random(&mut rng));
        let moves =
            MoveSet::new(generators.iter().flat_map(|it| [(it.clone(), 1), (it.inverse(), 1)]));
        let moves = moves.forbidding((0..round % 3).map(|point| (point, rng.random_range(3..7))));
        let goal = Goal::colouring(&[0, 1, 2, 3, 3, 4, round % 2 + 4]);
        let element = moves.apply(&Perm::identity(0), &[0; 4].map(|_| rng.random_range(0..6)));
        let expected = by_trial(&moves, &goal, &element, 6);
        if goal.is_met(&element) || !moves.allows(&element) {
            continue;
        }
        let wanted = Wanted::count(usize::MAX).slack(6).max_cost(6);
        let found = OptimalSearch::of(moves, goal, 1 << 20).find(&element, wanted, &control);
        listed += expected.len();
        assert_eq!(found.map(|found| found.solutions).unwrap_or_default(), expected);
    }
    assert!(listed > 100, "{listed} were listed");
}

#[test]
fn a_pattern_database_changes_no_list() {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(3), Control::new());
    let (moves, goal) = crate::moves::tests::cube();
    let folder = tempfile::tempdir().unwrap();
    let search = || {
        OptimalSearch::of(moves.clone(), goal.clone(), 36 << 20)
            .store(Store::at(folder.path()), "cube")
    };
    // Too little memory for any database.
    let (plain, built) = (OptimalSearch::of(moves.clone(), goal.clone(), 15 << 20), search());
    assert!(built.build_database(&control).unwrap() && !plain.build_database(&control).unwrap());
    // Another definition of the cube, with its stickers in the opposite order, finds that table.
    let rename = Perm::from_images((0..48).rev()).unwrap();
    let renamed = MoveSet::new(moves.perms.iter().rev().map(|it| (it.conjugate_by(&rename), 1)));
    let other = OptimalSearch::of(renamed, goal.clone(), 36 << 20)
        .store(Store::at(folder.path()), "another");
    assert!(other.has_stored_database() && other.build_database(&control).unwrap());
    assert_eq!(Store::at(folder.path()).list().unwrap().len(), 1);
    let stored = search();
    assert!(stored.has_stored_database() && stored.build_database(&control).unwrap());
    for length in [7, 9, 10, 11, 11, 12] {
        let element = moves
            .apply(&Perm::identity(0), &(0..length).map(|_| rng.random_range(0..18)).collect_vec());
        // With no neighbourhood in the way, the database decides nearly every branch.
        let wanted = Wanted::count(1000).slack(2).max_cost(11);
        let expected = plain.find(&element, wanted, &control);
        for search in [&built, &stored] {
            search.ledger().forget_neighbourhood(1 << 16);
            assert_eq!(search.find(&element, wanted, &control), expected);
        }
        other.ledger().forget_neighbourhood(1 << 16);
        let count = |found: Outcome| (found.lower_bound, found.solutions.len());
        let found = other.find(&element.conjugate_by(&rename), wanted, &control);
        assert_eq!(found.map(count), expected.map(count));
    }
}
