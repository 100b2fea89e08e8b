//! The 8-puzzle: half of its 9! positions can be solved, each in at most 31 moves.

use permgroup::search::{GodsAlgorithm, StateSpace};
use permgroup::{Control, Error};

/// The tiles by rows, with 0 for the gap.
type Board = [u8; 9];

const SOLVED: Board = [1, 2, 3, 4, 5, 6, 7, 8, 0];
const HARDEST: Board = [8, 6, 7, 2, 5, 4, 3, 0, 1];
const TWO_SWAPPED: Board = [2, 1, 3, 4, 5, 6, 7, 8, 0];

struct EightPuzzle;

impl StateSpace for EightPuzzle {
    type State = Board;
    /// The tile that slides.
    type Move = u8;

    fn moves(&self, board: &Board, mut visit: impl FnMut(u8, Board)) {
        let gap = board.iter().position(|&tile| tile == 0).expect("a board has a gap");
        for cell in
            (0..9).filter(|cell| (gap / 3).abs_diff(cell / 3) + (gap % 3).abs_diff(cell % 3) == 1)
        {
            let mut next = *board;
            next.swap(gap, cell);
            visit(board[cell], next);
        }
    }

    fn is_goal(&self, board: &Board) -> bool {
        *board == SOLVED
    }
}

fn search(start: Board) -> Result<GodsAlgorithm<EightPuzzle>, Error> {
    GodsAlgorithm::new(EightPuzzle, start, 1 << 30, &Control::new())
}

fn main() -> Result<(), Error> {
    let god = search(SOLVED)?;
    println!("{} positions, diameter {}", god.states(), god.spheres().len() - 1);
    for board in [HARDEST, TWO_SWAPPED] {
        match god.solution(&board) {
            Ok(tiles) => println!("{board:?}: slide {tiles:?}"),
            Err(impossible) => println!("{board:?}: {impossible}"),
        }
    }
    Ok(())
}

#[test]
fn it_has_181440_positions_and_diameter_31() {
    let god = search(SOLVED).unwrap();
    assert_eq!((god.states(), god.spheres().len() - 1), (181_440, 31));
    assert_eq!(god.solution(&HARDEST).unwrap().len(), 31);
    let swapped = search(TWO_SWAPPED).unwrap().solution(&TWO_SWAPPED);
    assert_eq!(swapped, Err(permgroup::search::Impossible::Unsolvable));
}
