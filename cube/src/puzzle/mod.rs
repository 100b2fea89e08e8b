//! Any twisty puzzle, from its definition.
//!
//! A [`Puzzle`] is built in, or read from RON, ksolve text or KPuzzle JSON. One [`Solver`] serves them
//! all: what it knows of a puzzle's methods is the chain in the definition, if there is one.
//!
//! ```
//! use cube::puzzle::{Puzzle, Solver};
//!
//! let puzzle = Puzzle::built_in("pyraminx").unwrap();
//! let position = puzzle.position("U L' R b")?;
//! let solution = Solver::builder(&puzzle).build()?.solve(&position)?;
//! assert_eq!((solution.length(), solution.is_optimal()), (4, true));
//! assert!(puzzle.is_solved(&puzzle.apply(&position, &solution.to_string())?));
//! # Ok::<(), cube::puzzle::PuzzleError>(())
//! ```

mod blocking;
mod builtin;
mod count;
mod definition;
mod error;
mod formats;
mod model;
mod names;
mod picture;
mod pieces;
mod select;
mod solver;
mod square1;
mod stickers;
mod turns;

pub use count::{Growth, PositionCounts};
pub use error::PuzzleError;
pub use model::{Position, Puzzle};
pub use picture::Picture;
pub use solver::{PuzzleAlgorithm, Scrambling, Solution, Solver, SolverBuilder};
