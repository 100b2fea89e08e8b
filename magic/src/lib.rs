//! Magic squares as index permutations.
//!
//! A [`Construction`] is a product of named permutations of the cells, applied to 1..n². A
//! [`Recipe`] chooses one, and a [`Format`] writes it row by row. A [`Square`] is any array of
//! numbers in memory, and knows its properties.
//!
//! ```
//! use magic::{Construction, Kind};
//!
//! let square = Construction::new(4)?.square()?;
//! assert_eq!(square.to_string(), "16  2  3 13\n 5 11 10  8\n 9  7  6 12\n 4 14 15  1");
//! assert!(square.is_magic() && square.is(Kind::Associative));
//! # Ok::<(), magic::Error>(())
//! ```

mod check;
mod error;
mod kind;
mod make;
mod square;
mod write;

pub use check::{Diagnosis, Line, Mend};
pub use error::Error;
pub use kind::Kind;
pub use make::{Construction, Method, Recipe, Walk};
pub use square::{Partial, Square};
pub use write::{Format, Grid};
