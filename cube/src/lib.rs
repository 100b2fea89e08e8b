//! The Rubik's cube and other twisty puzzles, solved by chains of subgroups.
//!
//! | To | Use |
//! |---|---|
//! | read a cube from moves or stickers | [`Cube`], [`Moves`], [`Reader`] |
//! | solve or scramble it, by any [`Method`] | [`Solver`] |
//! | find algorithms for each case of a stage | [`AlgorithmSet`] |
//! | finish a near solution by insertions | [`Skeleton`] |
//! | show it, or its solution stage by stage | [`Net`], [`Walkthrough`], [`Lesson`] |
//! | do the same for another puzzle | [`puzzle`] |
//! | hand a result on as JSON | [`report`] |
//!
//! ```
//! use cube::{Cube, Solver};
//!
//! let cube: Cube = "R U R' U' F2".parse()?;
//! let solution = Solver::new()?.solve(&cube)?;
//! assert_eq!(solution.to_string(), "F2 U R U' R'");
//! assert!(cube.apply(solution.moves()).is_solved());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod colour;
mod geometry;
mod model;
mod notation;
pub mod puzzle;
mod read;
pub mod report;
mod show;
mod solve;

pub use colour::Scheme;
pub use geometry::Face;
pub use model::{Costs, Cube, Fault, Metric, Moves, Stage, Turn, group};
pub use notation::ParseError;
pub use read::{Impossible, Layout, Note, ReadError, Reader, Reading};
#[doc(hidden)]
pub use read::{Record, Records};
pub use show::{Lesson, Net, Walkthrough};
pub use solve::{
    AlgorithmSet, ChainStep, CountingBound, Cross, CustomMethod, Method, Skeleton, Solution,
    SolveError, SolvedCase, Solver, SolverBuilder,
};

#[cfg(test)]
#[path = "../tests/cube/snapshots.rs"]
mod snapshots;
