use std::collections::HashMap;
use std::time::Duration;

use cube::Metric;
use cube::puzzle::{PuzzleError, Solution, SolverBuilder};
use itertools::Itertools;
use permgroup::store::Store;

use super::*;
use crate::snapshot;

/// Solves some random positions, checks each solution through its text, and gives the longest.
fn longest(puzzle: &Puzzle, builder: SolverBuilder, count: u64) -> usize {
    let solver = builder.build().unwrap();
    let length = |number| {
        let scramble = random_moves(puzzle, 300, number);
        let solution = solver.solve(&puzzle.position(&scramble).unwrap()).unwrap();
        assert!(puzzle.is_solved(&puzzle.position(&format!("{scramble} {solution}")).unwrap()));
        solution.length()
    };
    (0..count).map(length).max().unwrap()
}

/// A note would say that the chain was given up.
fn by_its_chain(puzzle: &Puzzle) -> SolverBuilder {
    Solver::builder(puzzle).control(Control::new().on_note(|note| panic!("{note}")))
}

fn solutions(builder: SolverBuilder, puzzle: &Puzzle, moves: &str) -> Vec<String> {
    let found = builder.build().unwrap().solve_many(&puzzle.position(moves).unwrap(), 100).unwrap();
    found.iter().map(Solution::to_string).collect()
}

#[test]
fn shortest_solutions_are_as_long_as_a_plain_search_finds_with_and_without_a_table() {
    let wheels = Puzzle::read(WHEELS).unwrap();
    let mut known = HashMap::from([(net(&wheels, ""), String::new())]);
    let mut queue = std::collections::VecDeque::from([String::new()]);
    while let Some(moves) = queue.pop_front() {
        for longer in ["A", "A'", "B", "B'"].map(|turn| format!("{moves} {turn}")) {
            known.entry(net(&wheels, &longer)).or_insert_with(|| {
                queue.push_back(longer.clone());
                longer
            });
        }
    }
    assert_eq!(wheels.positions().unwrap(), known.len().into());
    for memory in [1 << 20, 100] {
        let solver = Solver::builder(&wheels).optimal(true).memory(memory).build().unwrap();
        for moves in known.values().sorted().step_by(7) {
            let solution = solver.solve(&wheels.position(moves).unwrap()).unwrap();
            assert!(solution.is_optimal() && solution.length() == moves.split_whitespace().count());
        }
    }
}

#[test]
fn small_puzzles_need_no_more_than_gods_number() {
    for (name, gods_number) in [("2x2x2", 11), ("pyraminx", 11 + 4), ("skewb", 11)] {
        let puzzle = built_in(name);
        assert!(longest(&puzzle, Solver::builder(&puzzle), 20) <= gods_number);
    }
    let pocket = built_in("2x2x2");
    let quarters = Solver::builder(&pocket).metric(Metric::Qtm).build().unwrap();
    let solution = quarters.solve(&pocket.position("x L2 U").unwrap()).unwrap();
    assert_eq!((solution.to_string().as_str(), solution.length()), ("U' R2", 3));
}

#[test]
fn the_chains_give_solutions_far_shorter_than_a_derived_one_would() {
    for (name, most) in [("supercube", 40), ("4x4x4", 56), ("megaminx", 120)] {
        let puzzle = built_in(name);
        assert!(longest(&puzzle, by_its_chain(&puzzle), 2) <= most, "{name}");
    }
}

#[test]
#[ignore = "builds the tables of six cubes"]
fn the_chains_of_the_larger_cubes_lead_to_the_goal() {
    for (size, most) in [(5, 90), (6, 160), (7, 220), (8, 330), (9, 450), (10, 560)] {
        let puzzle = built_in(&format!("{size}x{size}x{size}"));
        assert!(longest(&puzzle, by_its_chain(&puzzle), 2) <= most, "{size}");
    }
}

#[test]
fn an_even_cube_meets_a_partial_goal_as_it_is_held() {
    let cube = built_in("4x4x4");
    let solver = by_its_chain(&cube).goal("CORNERS WINGS").paths(200).build().unwrap();
    let position = cube.position(&random_moves(&cube, 300, 0)).unwrap();
    let after = cube.apply(&position, &solver.solve(&position).unwrap().to_string()).unwrap();
    assert_eq!(solver.solve(&after).unwrap().length(), 0);
}

/// The cube with Kociemba's two phases, as lists of moves, in a field that ends its definition.
fn two_phases(field: &str, cut_at: &str) -> Puzzle {
    let steps = r#"[(moves: "U D R L F B"), (moves: "U D R2 L2 F2 B2")]"#;
    let text = built_in("3x3x3").to_ron();
    Puzzle::read(&format!("{}{field}: {steps})", text.split_once(cut_at).unwrap().0)).unwrap()
}

#[test]
fn a_chain_may_be_only_lists_of_moves() {
    let cube = two_phases("chain", "chain:");
    assert!(longest(&cube, by_its_chain(&cube), 2) <= 50);
}

#[test]
fn the_large_chain_is_followed_against_the_clock_once_its_tables_are_stored() {
    let (cube, folder) = (two_phases("large_chain", "drawing:"), tempfile::tempdir().unwrap());
    let untimed = by_its_chain(&cube).store(Store::at(folder.path())).memory(64 << 20);
    let timed = untimed.clone().time(Duration::from_millis(20));
    let position = cube.position(&random_moves(&cube, 300, 0)).unwrap();
    let steps = |builder: &SolverBuilder| {
        builder.clone().build().unwrap().solve(&position).unwrap().stages().count()
    };
    assert_eq!(steps(&timed), 1);
    untimed.clone().build().unwrap().build_tables().unwrap();
    assert_eq!([&timed, &untimed].map(steps), [2, 1]);
}

#[test]
fn with_too_little_memory_for_its_chain_a_puzzle_is_still_solved() {
    let cube = built_in("4x4x4");
    assert!(longest(&cube, Solver::builder(&cube).memory(2 << 20), 2) < 400);
}

#[test]
fn a_short_scramble_of_a_large_puzzle_gets_a_short_solution_however_it_is_held() {
    for (name, scramble, length) in
        [("5x5x5", "Rw U x F2", 3), ("megaminx", "R++ D-- U", 2), ("4x4x4", "y Lw", 1)]
    {
        let puzzle = built_in(name);
        let solution = Solver::builder(&puzzle)
            .build()
            .unwrap()
            .solve(&puzzle.position(scramble).unwrap())
            .unwrap();
        assert!(puzzle.is_solved(&puzzle.position(&format!("{scramble} {solution}")).unwrap()));
        assert_eq!(solution.length(), length, "{name}");
    }
}

#[test]
fn a_partial_goal_finds_the_algorithms_that_cubers_know() {
    let cube = built_in("3x3x3");
    let search = |goal| Solver::builder(&cube).moves("R U").goal(goal).optimal(true);
    let sune = "R U R' U R U2 R'";
    assert_eq!(solutions(search("all @U:orientation"), &cube, &format!("U ({sune})'")), [sune]);
    assert_eq!(solutions(search("all @U:ignore"), &cube, sune), [""]);
    assert_eq!(solutions(search("DFR RF"), &cube, "R U R' U'"), ["R'"]);
    assert_eq!(solutions(search("CORNERS.URF:position"), &cube, "R U"), [""]);
    let slices = Solver::builder(&cube).moves("M U").optimal(true);
    assert_eq!(solutions(slices, &cube, "M U2 M' U2"), ["U2 M U2 M'"]);
    let too_short =
        search("all").max_length(6).build().unwrap().solve(&cube.position(sune).unwrap());
    assert_eq!(too_short, Err(PuzzleError::NoneWithin(6)));
}

#[test]
fn each_orientation_term_keeps_its_pieces_among_themselves() {
    let cube = built_in("3x3x3");
    let search = |goal| Solver::builder(&cube).moves("R U").goal(goal).optimal(true);
    // R2 leaves every piece oriented, but exchanges some of the top's with the bottom's.
    assert_eq!(solutions(search("EDGES:orientation"), &cube, "R2"), [""]);
    assert_eq!(solutions(search("EDGES:orientation @U:orientation"), &cube, "R2"), ["R2"]);
    assert_eq!(solutions(search("@U:orientation @D:orientation"), &cube, "R2"), ["R2"]);
    assert_eq!(solutions(search("@U:orientation @D:orientation"), &cube, "U"), [""]);
}

#[test]
fn stickers_may_be_any_six_colours() {
    let cube = built_in("2x2x2");
    let (solver, shown) = (Solver::builder(&cube).build().unwrap(), stickers(&cube, "R U' F2"));
    let paints = [
        ["1", "2", "3", "4", "5", "6"],
        ["white ", "red ", "green ", "blue ", "orange ", "yellow "],
    ];
    for paints in paints {
        let text: String =
            shown.chars().map(|letter| paints["WRGYOB".find(letter).unwrap()]).collect();
        assert_eq!(solver.solve(&cube.state(&text, None).unwrap()).unwrap().to_string(), "F2 U R'");
    }
}

#[test]
fn an_unreachable_position_is_refused_with_its_cause() {
    let cause = |name: &str, cycles: &[&[usize]]| {
        let puzzle = built_in(name);
        let mut letters = stickers(&puzzle, "").into_bytes();
        cycles
            .iter()
            .flat_map(|cycle| cycle.windows(2))
            .for_each(|pair| letters.swap(pair[0], pair[1]));
        let position = puzzle.state(std::str::from_utf8(&letters).unwrap(), None);
        let refusal =
            position.and_then(|position| Solver::builder(&puzzle).build()?.solve(&position));
        let Err(PuzzleError::Unreachable(cause)) = refusal else { panic!("{refusal:?}") };
        cause
    };
    let cube = built_in("3x3x3");
    let by_two_faces = Solver::builder(&cube).moves("R U").build().unwrap();
    let causes = [
        cause("2x2x2", &[&[3, 4, 9]]),
        cause("3x3x3", &[&[5, 10]]),
        cause("3x3x3", &[&[10, 19]]),
        cause("3x3x3", &[&[9, 20]]),
        cause("4x4x4", &[&[7, 18]]),
        cause("4x4x4", &[&[5, 17]]),
        by_two_faces.solve(&cube.position("D").unwrap()).unwrap_err().to_string(),
    ];
    snapshot("puzzle_causes", &causes.join("\n"));
}

#[test]
fn scrambles_keep_their_distance_and_follow_their_seed() {
    let pyraminx = built_in("pyraminx");
    let solver = Solver::builder(&pyraminx).build().unwrap();
    assert_eq!(solver.scrambling(), Scrambling::RandomState(6));
    let scrambles = |seed| {
        (0..50)
            .map(|at| solver.scramble(Scrambling::RandomState(12), seed, at).unwrap())
            .collect_vec()
    };
    assert!(scrambles(1) == scrambles(1) && scrambles(1) != scrambles(2));
    let distance =
        |scramble: &String| solver.solve(&pyraminx.position(scramble).unwrap()).unwrap().length();
    assert!(scrambles(1).iter().all(|scramble| distance(scramble) >= 12));
}

#[test]
fn a_position_of_another_puzzle_is_refused() {
    let position = built_in("skewb").position("R").unwrap();
    let refusal = Solver::builder(&built_in("2x2x2")).build().unwrap().solve(&position);
    assert!(matches!(refusal, Err(PuzzleError::Invalid(_))));
}

#[test]
fn a_goal_can_be_met_by_moves_that_shift_the_frame() {
    for (name, scramble, moves, goal, solution) in [
        ("3x3x3", "M", "M R L", "all", "M'"),
        ("3x3x3", "M U", "M U", "edges", "U' M'"),
        ("3x3x3", "Rw", "Rw U", "DF DR DB DL", "Rw'"),
        ("2x2x2", "L", "L U", "DFL DBL", "L'"),
    ] {
        let puzzle = Puzzle::built_in(name).unwrap();
        let solver =
            Solver::builder(&puzzle).moves(moves).goal(goal).optimal(true).build().unwrap();
        let found = solver.solve(&puzzle.position(scramble).unwrap()).unwrap();
        assert_eq!(found.to_string(), solution);
    }
}

#[test]
fn a_state_may_come_a_face_to_a_line_but_may_not_be_empty() {
    let puzzle = Puzzle::built_in("pyraminx").unwrap();
    let position = puzzle.position("U L' R b").unwrap();
    let stickers = puzzle.picture(&position).unwrap().stickers().unwrap();
    let faces: Vec<_> = (0..4).map(|face| &stickers[9 * face..][..9]).collect();
    let read = puzzle.state(&faces.join("\n"), None).unwrap();
    assert!(puzzle.is_solved(&puzzle.apply(&read, "b' R' L U'").unwrap()));
    let set = puzzle.sets().next().unwrap().0;
    assert!(["{}", set].iter().all(|text| puzzle.state(text, None).is_err()));
}
