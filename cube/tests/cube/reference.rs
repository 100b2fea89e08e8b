//! The searches, held to distances that are found with no table of theirs and no code of the engine.

use std::collections::HashMap;

use cube::{Cube, Method, Solver, Turn};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

/// The distance of each cube within `radius` of `centre`.
fn ball(centre: &Cube, radius: usize) -> HashMap<Cube, usize> {
    let (mut known, mut sphere) = (HashMap::from([(centre.clone(), 0)]), vec![centre.clone()]);
    for distance in 1..=radius {
        for (cube, turn) in itertools::iproduct!(std::mem::take(&mut sphere), Turn::ALL) {
            known.entry(cube.apply(&[turn].into_iter().collect())).or_insert_with_key(|next| {
                sphere.push(next.clone());
                distance
            });
        }
    }
    known
}

/// Cubes of up to nine turns, with their distances by a plain meeting in the middle.
fn easy_cubes() -> Vec<(Cube, usize)> {
    let (near, mut rng) = (ball(&Cube::solved(), 5), ChaCha8Rng::seed_from_u64(5));
    let case = |length: usize| {
        let cube = Cube::solved()
            .apply(&(0..length).map(|_| *Turn::ALL.choose(&mut rng).unwrap()).collect());
        let ways = ball(&cube, 4)
            .into_iter()
            .filter_map(|(middle, first)| Some(first + near.get(&middle)?));
        (cube, ways.min().unwrap())
    };
    [1, 3, 5, 7, 8, 8, 9, 9, 9, 9].map(case).into()
}

#[test]
fn both_searches_find_the_distances_of_a_plain_meeting_in_the_middle() {
    let solvers =
        [Method::TwoPhase, Method::Optimal].map(|it| Solver::builder().method(it).build().unwrap());
    for ((cube, distance), solver) in itertools::iproduct!(easy_cubes(), &solvers) {
        // A list of the optimal method owes nothing to the two-phase search.
        let count = if std::ptr::eq(solver, &solvers[0]) { 1 } else { 2 };
        let solution = solver.solve_many(&cube, count).unwrap().remove(0);
        assert_eq!((solution.length(), solution.is_optimal()), (distance, true));
    }
}

#[test]
#[ignore = "builds 700 MiB of tables"]
fn the_large_two_phase_tables_give_the_answers_of_the_small_ones() {
    let (small, large) = (Solver::new().unwrap(), Solver::new().unwrap());
    assert!(large.build_tables().unwrap());
    for (cube, distance) in easy_cubes() {
        assert_eq!(large.solve(&cube).unwrap().length(), distance);
    }
    let mut rng = ChaCha8Rng::seed_from_u64(6);
    for cube in (0..500).map(|_| Cube::random(&mut rng)) {
        let solution = large.solve(&cube).unwrap();
        assert!(solution.length() <= 20 && cube.apply(solution.moves()).is_solved());
        assert_eq!(solution, small.solve(&cube).unwrap());
    }
}

#[test]
fn many_cubes_at_once_get_the_moves_that_each_gets_alone() {
    let (solver, mut rng) = (
        Solver::builder().method(Method::Thistlethwaite).build().unwrap(),
        ChaCha8Rng::seed_from_u64(7),
    );
    // Enough to make each step table its first moves on the way.
    let cubes = Vec::from_iter((0..70_001).map(|_| Cube::random(&mut rng)));
    let alone = Vec::from_iter(
        cubes.iter().step_by(500).map(|cube| solver.solve(cube).unwrap().moves().clone()),
    );
    let mut together = Vec::new();
    solver.solve_each(&cubes, |moves| together.push(moves.clone())).unwrap();
    assert_eq!(Vec::from_iter(together.into_iter().step_by(500)), alone);
}
