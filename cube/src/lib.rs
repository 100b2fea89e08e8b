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

mod geometry;
mod model;
mod notation;
mod read;

pub use geometry::Face;
pub use model::{Cube, Fault, Metric, Moves, Turn};
pub use notation::ParseError;
pub use read::ReadError;
