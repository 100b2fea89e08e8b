use cube::report::{Left, ReducedAxes};
use cube::{Cube, Method, Moves, Reader, Scheme, Skeleton, Solver, Stage, Turn, Walkthrough};
use itertools::{Itertools, iproduct};
use permgroup::Control;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::facelets::{axis, face_of, point};

const SCRAMBLE: &str = "R' U' F L2 U L U F2 D' R D' B U2 L2 U B2 L2 D' B2 R2 U2 R' U' F";

fn until(step: &str) -> Solver {
    Solver::builder().method(Method::Fmc).until(step).build().unwrap()
}

fn niss(text: &str) -> Cube {
    Reader::new().niss().read(text).unwrap().cube().clone()
}

fn cubes(count: usize) -> impl Iterator<Item = Cube> {
    let mut rng = ChaCha8Rng::seed_from_u64(17);
    (0..count).map(move |_| Cube::random(&mut rng))
}

/// How many steps a cube has behind it, by its stickers alone, however it is held.
fn steps_done(cube: &Cube) -> usize {
    let done = |rotation: &str| {
        let homes = cube.apply(&rotation.parse().unwrap()).perm().inverse();
        let colour = |at: usize| axis(face_of(homes.image(at)));
        let agrees = |of| (0..54).all(|at| axis(face_of(at)) != of || colour(at) == of);
        let (rank, piece) = (|axis: usize| [0, 2, 1][axis], |at: usize| point(at).map(i32::signum));
        let eo = (0..54).filter(|at| at % 9 % 2 == 1).tuple_combinations().all(|(a, b)| {
            let is_first = rank(axis(face_of(a))) < rank(axis(face_of(b)));
            piece(a) != piece(b) || is_first == (rank(colour(a)) < rank(colour(b)))
        });
        [eo, agrees(0), agrees(1), cube.is_solved()].into_iter().take_while(|&it| it).count()
    };
    ["", "y", "x", "x y", "z", "z y"].map(done).into_iter().max().unwrap()
}

fn after(cube: &Cube, stages: &[Stage]) -> Cube {
    let normal: Moves = stages.iter().map(Stage::moves).collect();
    let inverse: Moves = stages.iter().map(Stage::inverse_moves).collect();
    cube.apply(&normal).inverse().apply(&inverse).inverse()
}

#[test]
fn each_step_is_reached_and_solves_average_under_22_moves() {
    let (solver, mut total) = (Solver::builder().method(Method::Fmc).build().unwrap(), 0);
    for cube in cubes(4) {
        let solution = solver.solve(&cube).unwrap();
        assert!(
            (1..=4).all(|steps| steps_done(&after(&cube, &solution.stages()[..steps])) >= steps)
        );
        assert!(cube.apply(solution.moves()).is_solved() && !solution.is_optimal());
        total += solution.length();
    }
    assert!(total <= 4 * 22, "{total}");
}

#[test]
fn the_shortest_eo_is_that_of_trying_every_sequence_on_both_scrambles() {
    let (solver, turns) =
        (until("EO"), Turn::ALL.map(|turn| Cube::solved().apply(&Moves::from_iter([turn]))));
    for scramble in ["R U F", "F R U D2 L", "B D R2 L2 F U2 R", "R U2 F U R2 L D2 B2 U"] {
        let (mut reached, mut fewest) = (vec![niss(scramble)], 0);
        while reached.iter().all(|cube| steps_done(cube) == 0) {
            let turned = iproduct!(&reached, &turns)
                .flat_map(|(cube, turn)| [cube.then(turn), turn.then(cube)]);
            (reached, fewest) = (turned.unique().collect(), fewest + 1);
        }
        assert_eq!(solver.solve(&niss(scramble)).unwrap().length(), fewest, "{scramble}");
    }
}

#[test]
fn options_come_shortest_first_and_read_back_as_the_users_own_moves() {
    let mut text = SCRAMBLE.to_owned();
    for (step, steps) in ["eo", "domino reduction", "HTR"].into_iter().zip(1..) {
        let options = until(step).solve_many(&niss(&text), 20).unwrap();
        assert_eq!(options.iter().map(ToString::to_string).unique().count(), 20);
        assert!(options.is_sorted_by_key(|option| option.length()));
        for option in &options {
            assert!(steps_done(&niss(&format!("{text} {option}"))) >= steps, "{option}");
            assert_eq!(option.length(), option.to_string().split(' ').count());
            let earlier = &option.stages()[..steps - 1];
            assert!(
                earlier.iter().all(|it| it.moves().is_empty() && it.inverse_moves().is_empty())
            );
        }
        assert!(options.iter().any(|option| option.to_string().contains('(')));
        text = format!("{text} {}", options[0]);
    }
}

#[test]
fn a_solve_is_written_as_competitors_do() {
    let cube = niss(SCRAMBLE);
    let solution = Solver::builder().method(Method::Fmc).build().unwrap().solve(&cube).unwrap();
    let start = Walkthrough::new(&cube, &Scheme::WESTERN);
    let written = solution.stages().iter().cloned().fold(start, Walkthrough::stage).to_string();
    assert!(niss(&format!("{SCRAMBLE} {written}")).is_solved());
    assert!(written.ends_with(&format!("/{})", solution.length())), "{written}");
}

#[test]
fn brackets_for_the_inverse_take_no_amount_and_do_not_nest() {
    assert_eq!(niss("F (R) U (B D)"), "D' B' R' F U".parse().unwrap());
    for text in ["(R U)2", "(R (U))", "[(R), U]", "(R", "x (R)", "(M)"] {
        assert!(Reader::new().niss().read(text).is_err(), "{text}");
    }
}

#[test]
fn what_is_left_and_reduced_is_told_in_words() {
    for (moves, left, reduced) in [
        ("", "nothing", "HTR"),
        ("[R U R', D]", "3 corners", "EO on F/B, R/L, U/D"),
        ("U", "4 corners and 4 edges", "DR on U/D"),
        ("(R2 U2)3", "2+2 edges", "HTR"),
        ("[(R' D' R D)2, U]", "2 twisted corners", "EO on F/B, R/L, U/D"),
        ("(M' U)4", "4 flipped edges", "on no axis"),
    ] {
        let cube: Cube = moves.parse().unwrap();
        assert_eq!(
            [Left::new(&cube).to_string(), ReducedAxes::new(&cube).to_string()],
            [left, reduced]
        );
    }
}

#[test]
fn an_insertion_is_no_longer_than_the_commutator_that_was_taken_out() {
    let (before, after) = ("F2 L' B D2 R", "D' L2 U B' F");
    let whole: Moves = format!("{before} [R U R', D] {after}").parse().unwrap();
    let cube = Cube::solved().apply(&whole.inverse());
    let skeleton =
        Skeleton::from_niss(&format!("{before} ({})", after.parse::<Moves>().unwrap().inverse()));
    let finished = skeleton.unwrap().finish(&cube, &Control::new()).unwrap();
    assert!(cube.apply(&finished.solution).is_solved() && finished.length <= whole.merged().len());
    let inserted = finished.insertions.iter().exactly_one().unwrap();
    assert_eq!(finished.length, 10 + inserted.moves.len() - inserted.cancelled);
}

#[test]
fn a_skeleton_that_leaves_an_odd_permutation_is_refused() {
    let error =
        "R".parse::<Skeleton>().unwrap().finish(&niss("U R'"), &Control::new()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the skeleton leaves 4 corners and 4 edges, which 3-cycles cannot solve"
    );
}
