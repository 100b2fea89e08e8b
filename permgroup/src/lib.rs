//! Permutation groups, cosets and Cayley-graph search.
//!
//! Products read left to right. Points count from 0 in code and from 1 in text.

mod action;
mod buffer;
pub mod cayley;
pub mod chain;
mod control;
pub mod descent;
pub mod draw;
mod error;
mod group;
pub mod notation;
mod perm;
pub mod search;
pub mod simd;
pub mod store;
pub mod structure;
pub mod text;

pub use action::{CosetId, CosetTable};
pub use buffer::Buffer;
pub use control::Control;
pub use error::{Bytes, Error};
pub use group::Group;
pub use perm::Perm;
