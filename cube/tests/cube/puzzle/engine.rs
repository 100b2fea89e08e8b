use std::collections::HashSet;
use std::time::Duration;

use cube::Metric;
use itertools::Itertools;
use permgroup::Control;

use super::*;

/// Twisting corners and like edges, one of each with a slot where it may not lie.
const BLOCKED: &str = "Set C 5 3\nSet E 4 1\nSolved\nE\n1 1 2 3\nEnd
Move A\nC\n2 3 1 4 5\n1 2 0 0 0\nE\n2 1 3 4\nEnd\nMove B\nC\n1 2 4 5 3\nE\n1 3 4 2\nEnd
Move K\nC\n4 2 3 1 5\nEnd\nIllegal C 3 1\nIllegal E 1 3\n";

/// A shortest scramble of each position, by a search that only types moves.
fn by_typing(puzzle: &Puzzle, turns: &[&str], depth: usize) -> Vec<Vec<String>> {
    let mut known = HashSet::from([net(puzzle, "")]);
    let mut spheres = vec![vec![String::new()]];
    while spheres.len() <= depth && !spheres[spheres.len() - 1].is_empty() {
        let longer = itertools::iproduct!(&spheres[spheres.len() - 1], turns)
            .map(|(way, turn)| format!("{way} {turn}"));
        let is_new = |way: &String| puzzle.position(way).is_ok() && known.insert(net(puzzle, way));
        spheres.push(longer.filter(is_new).collect());
    }
    spheres.into_iter().filter(|sphere| !sphere.is_empty()).collect()
}

#[test]
fn blocked_moves_are_counted_solved_and_scrambled_as_typing_them_shows() {
    let bandaged = "U U2 U' R R2 R' F F2 F'".split(' ').collect_vec();
    let small = "A A2 A3 A4 A5 B B2 K".split(' ').collect_vec();
    for (text, turns) in
        [(BLOCKED, small), (include_str!("../../../../docs/bandaged.ron"), bandaged)]
    {
        let puzzle = Puzzle::read(text).unwrap();
        let (typed, solver) =
            (by_typing(&puzzle, &turns, 6), Solver::builder(&puzzle).build().unwrap());
        assert_eq!(
            spheres(Growth::new(&puzzle).depth(6)),
            typed.iter().map(|it| it.len() as u64).collect_vec()
        );
        for (distance, sphere) in typed.iter().enumerate() {
            for scramble in sphere.iter().step_by(37) {
                let solution = solver.solve(&puzzle.position(scramble).unwrap()).unwrap();
                assert!(
                    puzzle.is_solved(&puzzle.position(&format!("{scramble} {solution}")).unwrap())
                );
                assert_eq!((solution.length(), solution.is_optimal()), (distance, true));
            }
        }
        assert!((0..20).all(|number| {
            puzzle.position(&solver.scramble(solver.scrambling(), 1, number).unwrap()).is_ok()
        }));
    }
}

#[test]
fn growth_by_symmetry_has_the_published_counts() {
    // OEIS A080601 and A080602.
    assert_eq!(
        spheres(Growth::new(&built_in("3x3x3")).depth(5)),
        [1, 18, 243, 3240, 43_239, 574_908]
    );
    let quarters = Growth::new(&built_in("3x3x3")).metric(Metric::Qtm).depth(6);
    assert_eq!(spheres(quarters), [1, 12, 114, 1068, 10_011, 93_840, 878_880]);
}

#[test]
fn antipodes_are_as_far_as_the_diameter_however_they_were_counted() {
    // Counted by classes, by ranks in the group, and by arrangements of like pieces.
    let beads = "Set S 14 1\nSolved\nS\n1 1 1 1 1 2 2 2 2 2 3 3 3 3\nEnd\nMove L\nS\n2 3 4 5 6 7 8 1 9 10 11 12 13 14\nEnd
Move R\nS\n1 2 3 4 5 6 8 9 10 11 12 13 14 7\nEnd";
    let cases = [
        (built_in("3x3x3"), "M E S", 768),
        (built_in("3x3x3"), "U R2", 14_400),
        (Puzzle::read(beads).unwrap(), "L R", 252_252),
    ];
    for (puzzle, moves, positions) in cases {
        let counts = Growth::new(&puzzle).moves(moves).report(&Control::new()).unwrap();
        let solver = Solver::builder(&puzzle).moves(moves).optimal(true).build().unwrap();
        assert!(counts.spheres.iter().sum::<u64>() == positions && !counts.antipodes.is_empty());
        for scramble in &counts.antipodes {
            assert_eq!(
                Some(solver.solve(&puzzle.position(scramble).unwrap()).unwrap().length()),
                counts.diameter
            );
        }
    }
}

#[test]
fn no_answer_is_longer_than_the_typed_scramble_undone_however_it_is_held() {
    let puzzle = built_in("4x4x4");
    let solver = Solver::builder(&puzzle).paths(20).build().unwrap();
    let scramble = "Rw U2 x F' Lw D y' B2 Uw' R 2F L' Dw2 F U' Bw R2";
    let solution = solver.solve(&puzzle.position(scramble).unwrap()).unwrap();
    assert!(
        solution.length() <= 16
            && puzzle.is_solved(&puzzle.position(&format!("{scramble} {solution}")).unwrap())
    );
}

#[test]
fn time_gives_an_answer_whose_stages_are_its_moves() {
    let puzzle = built_in("3x3x3");
    let (scramble, builder) =
        (random_moves(&puzzle, 100, 1), Solver::builder(&puzzle).time(Duration::from_millis(60)));
    for optimal in [false, true] {
        let solution = builder
            .clone()
            .optimal(optimal)
            .build()
            .unwrap()
            .solve(&puzzle.position(&scramble).unwrap())
            .unwrap();
        let staged = solution.stages().map(|(_, moves)| moves).join(" ");
        assert!(
            !solution.is_optimal()
                && puzzle.is_solved(&puzzle.position(&format!("{scramble} {staged}")).unwrap())
        );
    }
}

#[test]
fn a_count_is_filled_with_longer_solutions() {
    let puzzle = built_in("2x2x2");
    let found = Solver::builder(&puzzle)
        .build()
        .unwrap()
        .solve_many(&puzzle.position("R U").unwrap(), 5)
        .unwrap();
    assert_eq!(found.iter().map(ToString::to_string).unique().count(), 5);
    assert!(found[0].is_optimal() && !found[1].is_optimal());
}

#[test]
fn a_puzzle_whose_moves_do_nothing_has_one_position_whatever_is_illegal() {
    let puzzle = Puzzle::read("Set A 3 2\nSolved\nEnd\nMove F\nEnd\nIllegal A 1 3").unwrap();
    assert_eq!(puzzle.positions().unwrap(), 1u8.into());
}
