use itertools::Itertools;
use itertools::iproduct;
use permgroup::chain::ShortSearch;
use permgroup::moves::{Goal, MoveSet};
use permgroup::search::*;
use permgroup::store::Store;
use permgroup::{Control, Group, Perm};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn cube() -> (MoveSet, Goal) {
    let cube: Group = "cube".parse().unwrap();
    let turns = iproduct!(cube.generators(), 1..4).map(|(face, times)| (face.pow(times), 1));
    (MoveSet::new(turns), Goal::fixing(&Vec::from_iter(0..48)))
}

/// Rows and columns that slide round, as in Loopover.
fn torus(size: usize) -> MoveSet {
    let lines = iproduct!(0..size, [(size, 1), (1, size)]);
    let slide = |(line, (across, along)): (usize, (usize, usize))| {
        Perm::from_cycles([(0..size).map(|at| line * across + at * along).collect_vec()]).unwrap()
    };
    MoveSet::new(lines.map(slide).flat_map(|slide| [(slide.inverse(), 1), (slide, 1)]))
}

fn scrambled(moves: &MoveSet, length: usize, rng: &mut ChaCha8Rng) -> (Vec<usize>, Perm) {
    let turns = (0..length).map(|_| rng.random_range(0..moves.perms().len())).collect_vec();
    (turns.clone(), moves.apply(&Perm::identity(moves.degree()), &turns))
}

/// Eight moves are the fewest for three corners, as every list of algorithms has it.
#[test]
fn the_cube_has_corner_cycles_of_eight_moves() {
    let (moves, goal) = cube();
    let found = InsertionSearch::new(moves.clone(), &goal, &Control::new()).unwrap().algorithms();
    assert!(found.iter().any(|it| (it.pieces, it.sides, it.moves.len()) == (3, 3, 8)));
    for algorithm in found {
        let moved = moves.apply(&Perm::identity(48), &algorithm.moves).moved_points().count();
        assert!((2 * algorithm.pieces..=3 * algorithm.pieces).contains(&moved), "{algorithm:?}");
    }
}

#[test]
fn insertions_finish_just_the_skeletons_that_leave_an_even_permutation() {
    let ((moves, goal), mut rng) = (cube(), ChaCha8Rng::seed_from_u64(1));
    let search = InsertionSearch::new(moves.clone(), &goal, &Control::new()).unwrap();
    for _ in 0..8 {
        let ((turns, element), (skeleton, _)) =
            (scrambled(&moves, 20, &mut rng), scrambled(&moves, 9, &mut rng));
        let quarters = turns.iter().chain(&skeleton).filter(|&&turn| turn % 3 != 1).count();
        let found = search.finish(&element, &skeleton, 2, &Control::new()).unwrap();
        assert_eq!(found.is_some(), quarters % 2 == 0);
        if let Some((solution, insertions)) = found {
            let Insertion { before, moves: inserted, after, .. } =
                insertions.last().unwrap().clone();
            assert!(moves.solves(&element, &solution, &goal));
            assert!(moves.solves(&element, &[before, inserted, after].concat(), &goal));
        }
    }
}

#[test]
fn a_large_puzzle_is_solved_from_its_colours_alone() {
    let (moves, control, mut rng) = (torus(9), Control::new(), ChaCha8Rng::seed_from_u64(2));
    for like in [1, 9] {
        let goal = Goal::colouring(&(0..81).map(|at| at / like).collect_vec());
        let search =
            ShortSearch::new(moves.clone(), &goal, 1 << 26, (&Store::in_memory(), ""), &control)
                .unwrap();
        // A 9-cycle is even, so one swap can be undone only where pieces are alike.
        let element = scrambled(&moves, 2000, &mut rng).1;
        let swapped = &element * &Perm::from_cycles([[0, 80]]).unwrap();
        for (start, is_solvable) in [(element, true), (swapped, like > 1)] {
            let solutions = search.solve(&start, 1, &control).unwrap();
            assert_eq!(solutions.len(), usize::from(is_solvable));
            assert!(solutions.iter().all(|way| moves.solves(&start, way, &goal)));
        }
    }
}

/// Two rings of seven that cross twice, so that no commutator of a move and a conjugate of one is a 3-cycle.
#[test]
fn three_cycles_are_bred_where_commutators_of_moves_give_none() {
    let rings = [[0, 1, 2, 3, 4, 5, 6], [0, 7, 8, 9, 2, 10, 11]];
    let rings = rings.map(|ring| Perm::from_cycles([ring]).unwrap());
    let moves =
        MoveSet::new(rings.iter().flat_map(|ring| [(ring.clone(), 1), (ring.inverse(), 1)]));
    let (goal, control) = (Goal::fixing(&Vec::from_iter(0..12)), Control::new());
    let search = InsertionSearch::new(moves.clone(), &goal, &control).unwrap();
    let found = search.algorithms().into_iter().find(|it| it.pieces == 3).unwrap();
    let effect = moves.apply(&Perm::identity(12), &found.moves);
    assert_eq!(effect.moved_points().count(), 3);
    // No shorter word does the same.
    let optimal = permgroup::search::OptimalSearch::of(moves.clone(), goal, 1 << 24);
    let shortest = optimal.find(&effect, Default::default(), &control).unwrap();
    assert_eq!(shortest.lower_bound as usize, found.moves.len());
}
