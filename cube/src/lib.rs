//! The Rubik's cube and other twisty puzzles, solved by chains of subgroups.
//!
//! ```
//! use cube::{Cube, Moves};
//!
//! let scramble: Moves = "[R, U] F2".parse()?;
//! let cube = Cube::solved().apply(&scramble);
//! assert!(cube.apply(&scramble.inverse()).is_solved());
//! # Ok::<(), cube::ParseError>(())
//! ```

mod colour;
mod geometry;
mod model;
mod notation;
pub mod puzzle;
mod read;
mod show;
mod solve;

pub use colour::Scheme;
pub use geometry::Face;
pub use model::{Cube, Fault, Metric, Moves, Stage, Turn, group};
pub use notation::ParseError;
pub use read::{Impossible, Layout, LineFilter, Note, ReadError, Reader, Reading};
pub use show::{Net, Walkthrough};
pub use solve::{
    ChainStep, CountingBound, Cross, CustomMethod, Method, Solution, SolveError, Solver,
    SolverBuilder,
};

/// Compares a text with its snapshot in the workspace's `snapshots/cube`.
#[cfg(test)]
fn snapshot(name: &str, text: &str) {
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(concat!(env!("CARGO_MANIFEST_DIR"), "/../snapshots/cube"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, text));
}
