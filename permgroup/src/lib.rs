//! Permutation groups, cosets and Cayley-graph search.
//!
//! Products read left to right. Points count from 0 in code and from 1 in text.
//!
//! | To | Use |
//! |---|---|
//! | multiply permutations, and ask about a group | [`Perm`], [`Group`], [`structure`] |
//! | name a group, or compare two | [`small`] |
//! | read one as people write it, and answer in their terms | [`notation`], [`report`] |
//! | measure, spell in and draw a Cayley graph | [`cayley`], [`draw`] |
//! | solve a puzzle by a chain of subgroups | [`chain`], [`CosetTable`] |
//! | find shortest solutions, or search any space of states | [`search`], [`store`] |
//! | build a solver from the engine's layers | [`moves`], [`coordinate`], [`pruning`], [`search`] |
//!
//! ```
//! use permgroup::Group;
//!
//! let group: Group = "(1,2,3,4,5), (1,2,3)".parse()?;
//! assert_eq!(group.order(), 60u32.into());
//! assert!(!group.contains(&"(1,2)".parse()?) && !group.is_solvable());
//! # Ok::<(), permgroup::notation::ParseError>(())
//! ```

// Hidden items serve this workspace's other crates, which ask for this very version, and may change.
mod buffer;
pub mod cayley;
pub mod chain;
mod construct;
mod control;
pub mod coordinate;
pub mod draw;
mod error;
mod group;
mod interrupt;
pub mod moves;
pub mod notation;
mod perm;
pub mod pruning;
pub mod report;
mod scatter;
pub mod search;
mod shard;
#[doc(hidden)]
pub mod simd;
pub mod small;
pub mod store;
pub mod structure;
#[doc(hidden)]
pub mod text;

pub use buffer::Buffer;
pub use control::Control;
#[doc(hidden)]
pub use error::Bytes;
pub use error::Error;
pub use group::Group;
pub use perm::Perm;
pub use pruning::{CosetId, CosetTable};
pub use shard::Shard;
/// The crates whose types this one takes and returns, in the versions that it uses.
pub use {num_bigint, petgraph, rand};

#[cfg(test)]
#[expect(
    dead_code,
    reason = "these tests parse no names, which would compile much of the crate again"
)]
#[path = "../tests/permgroup/samples.rs"]
mod samples;
