//! The fourth layer of the engine: the searches.
//!
//! [`IdaStar`] goes depth first over any [`Tree`], ever deeper, with pruning tables as lower bounds (Korf,
//! 1985). [`OptimalSearch`] runs it on any [`MoveSet`](crate::moves::MoveSet), in batches, and chooses its
//! own tables. States that have no numbers form a [`StateSpace`], which [`GodsAlgorithm`] lists. Beam
//! search and meeting in the middle serve the steps of a [`chain`](crate::chain). [`InsertionSearch`] mends
//! a nearly finished solution by 3-cycles.

mod batched;
pub(crate) mod beam;
mod classes;
pub(crate) mod gaps;
mod ida;
pub(crate) mod insertion;
pub(crate) mod meet_in_middle;
mod optimal;
mod space;

pub use ida::{IdaStar, IdaStar as Deepening, Outcome, Tree};
pub use insertion::{Insertion, InsertionSearch, SparseAlgorithm};
pub use optimal::{OptimalSearch, Wanted};
pub use space::{GodsAlgorithm, Impossible, StateSpace};
pub(crate) use space::{Words, sorted_spheres};
// For tuned searches.
#[doc(hidden)]
pub use {classes::ClassCounts, ida::BranchResults, ida::depth_first};

pub use crate::coordinate::Graph;
pub use crate::pruning::{Bfs, Distances};
