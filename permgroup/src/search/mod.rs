//! Searches that know nothing of what they search.
//!
//! [`Bfs`] goes breadth first over any [`Graph`] of numbered states, and leaves a table of
//! [`Distances`]. [`Deepening`] goes depth first over any [`Tree`], with such tables as lower bounds.
//! States that have no numbers form a [`StateSpace`].

mod ball;
mod bfs;
mod deepening;
mod graph;
mod marks;
mod space;
mod tables;

pub use bfs::Bfs;
pub use deepening::{Deepening, Outcome, Tree};
pub use graph::Graph;
pub use space::{GodsAlgorithm, Impossible, StateSpace};
pub use tables::Distances;
// For tuned searches.
#[doc(hidden)]
pub use {ball::Ball, deepening::Hunt, space::first_spheres, tables::Bounds};

#[cfg(test)]
mod tests;
