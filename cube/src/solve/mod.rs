//! Solving the 3×3×3.
//!
//! [`Solver`] is the front of every method. Thistlethwaite's and the human methods run on the core's
//! chain solver as it is.
//! Shortest solutions come from the core's optimal search. The two-phase search gets its coordinates and
//! pruning tables from the core, and has an inner loop of its own.

mod bounds;
mod error;
mod fmc;
mod human;
mod known;
mod optimal;
mod options;
mod packed;
mod readiness;
mod rules;
mod scramble;
mod solution;
mod solver;
mod thistlethwaite;
mod two_phase;

pub use bounds::CountingBound;
pub use error::SolveError;
pub use fmc::{FinishedSkeleton, InsertedAlgorithm, Left, ReducedAxes, Skeleton};
pub use human::{AlgorithmSet, Cross, CustomMethod, SolvedCase};
pub use options::{Method, SolverBuilder};
pub use solution::Solution;
pub use solver::Solver;
pub use thistlethwaite::ChainStep;
