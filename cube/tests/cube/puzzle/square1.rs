use super::*;

#[test]
fn a_random_state_reads_back_and_is_solved() {
    let puzzle = built_in("Square-1");
    let solver = Solver::builder(&puzzle).build().unwrap();
    for number in 0..5 {
        let state = net(&puzzle, &solver.scramble(solver.scrambling(), 1, number).unwrap());
        let position = puzzle.state(&state, None).unwrap();
        assert_eq!(puzzle.picture(&position).unwrap().to_string(), state);
        let solution = solver.solve(&position).unwrap().to_string();
        assert!(puzzle.is_solved(&puzzle.apply(&position, &solution).unwrap()));
    }
}

#[test]
fn a_first_turn_is_not_taken_for_a_time() {
    let puzzle = Puzzle::built_in("square1").unwrap();
    let state = |text: &str| puzzle.picture(&puzzle.position(text).unwrap()).unwrap().to_string();
    for text in ["(1,0) / (-1,0)", "1,0 / -1,0", "3. (1,0) / (-1,0)", "3. 12,34   (1,0)/ (-1,0)"] {
        assert_eq!(state(text), state("(1, 0)/(-1, 0)"), "{text}");
    }
    assert_eq!(state("(3,0)"), state("(3, 0)"));
}
