mod built_in;
mod engine;
mod formats;
mod solving;
mod square1;

use cube::puzzle::{Growth, Puzzle, Scrambling, Solver};
use permgroup::Control;

fn built_in(name: &str) -> Puzzle {
    Puzzle::built_in(name).unwrap()
}

fn spheres(growth: Growth) -> Vec<u64> {
    growth.run(&Control::new()).unwrap()
}

fn random_moves(puzzle: &Puzzle, length: usize, number: u64) -> String {
    Solver::builder(puzzle)
        .build()
        .unwrap()
        .scramble(Scrambling::RandomMoves(length), 1, number)
        .unwrap()
}

fn net(puzzle: &Puzzle, moves: &str) -> String {
    puzzle.picture(&puzzle.position(moves).unwrap()).unwrap().to_string()
}

fn stickers(puzzle: &Puzzle, moves: &str) -> String {
    puzzle.picture(&puzzle.position(moves).unwrap()).unwrap().stickers().unwrap()
}

/// Two overlapping wheels, with some identical pieces and a move that twists two pieces.
const WHEELS: &str = "Name Wheels
Set BIG 4 3
Set SMALL 3 1

Solved
SMALL # two of these look alike
1 1 2
End

Move A
BIG
2 3 1 4
1 2 0 0
End

Move B
BIG
1 4 2 3
SMALL
2 3 1
End
";
