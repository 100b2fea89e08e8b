use std::collections::BTreeSet;

use itertools::Itertools;
use permgroup::moves::{Goal, MoveSet};
use permgroup::search::*;
use permgroup::{Control, Group, Perm};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The least cost from `element` to the goal, by Dijkstra's search over whole permutations.
fn least_cost(moves: &[(Perm, u32)], goal: &Goal, element: &Perm) -> Option<u32> {
    let (mut open, mut done) = (BTreeSet::from([(0, element.clone())]), BTreeSet::new());
    while let Some((cost, element)) = open.pop_first() {
        if goal.is_met(&element) {
            return Some(cost);
        }
        if done.insert(element.clone()) {
            open.extend(moves.iter().map(|(turn, more)| (cost + more, &element * turn)));
        }
    }
    None
}

fn follow(moves: &[(Perm, u32)], element: &Perm, way: &[usize]) -> (Perm, u32) {
    let step = |(element, cost): (Perm, u32), &turn: &usize| {
        (element * &moves[turn].0, cost + moves[turn].1)
    };
    way.iter().fold((element.clone(), 0), step)
}

#[test]
fn ways_are_as_cheap_as_a_plain_search_finds_whatever_the_memory() {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(1), Control::new());
    let all: Group = "S6".parse().unwrap();
    let (mut reached, mut refused) = (0, 0);
    for round in 0..120 {
        // Odd rounds lie past one vector.
        let points = (0..6).map(|point| point + round % 2 * 70).collect_vec();
        let draw = |rng: &mut ChaCha8Rng| crate::shifted(&all.random(rng), points[0]);
        let mut moves = Vec::new();
        for _ in 0..3 {
            let turn = draw(&mut rng).pow(rng.random_range(1..4));
            let cost = if round % 3 == 0 { 1 } else { rng.random_range(1..4) };
            moves.extend((round % 5 > 0).then(|| (turn.inverse(), cost)));
            moves.push((turn, cost));
        }
        let colours = (0..=points[5]).map(|_| rng.random_range(0..4)).collect_vec();
        let goal = Goal::colouring(&colours);
        for memory in [0, 12_000, 1 << 20] {
            let search = OptimalSearch::new(moves.clone(), goal.clone(), memory, &control).unwrap();
            let element = draw(&mut rng);
            let least = least_cost(&moves, &goal, &element);
            let found = search.find(&element, Wanted::default(), &control);
            assert_eq!(found.as_ref().map(|found| found.lower_bound), least);
            let Some(found) = found else {
                refused += 1;
                continue;
            };
            let (end, cost) = follow(&moves, &element, &found.solutions[0]);
            assert!(goal.is_met(&end) && Some(cost) == least);
            reached += 1;
        }
    }
    assert!(reached > 100 && refused > 10, "{reached} reached, {refused} refused");
}

#[test]
fn commuting_moves_and_powers_are_listed_in_one_form() {
    let [a, b] = [[0, 1, 2, 3], [4, 5, 6, 7]].map(|cycle| Perm::from_cycles([cycle]).unwrap());
    let moves = [&a, &b].into_iter().flat_map(|turn| (1..4).map(|power| (turn.pow(power), 1)));
    let search =
        OptimalSearch::new(moves, Goal::fixing(&[0, 4]), 1 << 20, &Control::new()).unwrap();
    let found = search.find(&(&a * &b), Wanted::count(9).slack(3), &Control::new()).unwrap();
    assert_eq!(found.solutions, [[2, 5]]);
    let found = search.find(&(&a * &b), Wanted::default().max_cost(1), &Control::new()).unwrap();
    assert!(found.solutions.is_empty() && found.lower_bound == 2);
}

#[test]
fn a_state_that_blocks_cut_off_is_proved_unsolvable() {
    let swaps = (0..5).map(|at| (Perm::from_cycles([[at, at + 1]]).unwrap(), 1));
    let moves = MoveSet::new(swaps).forbidding([(0, 1)]);
    let search = OptimalSearch::of(moves, Goal::fixing(&[0, 1, 2, 3, 4, 5]), 1 << 20);
    let beyond = Perm::from_cycles([[0, 4]]).unwrap();
    assert_eq!(search.find(&beyond, Wanted::default(), &Control::new()), None);
}
