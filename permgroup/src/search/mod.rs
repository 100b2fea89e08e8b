//! Searches that know nothing of what they search.
//!
//! [`Bfs`] goes breadth first over any [`Graph`] of numbered states, and leaves a table:
//! [`Distances`], [`Bounds`] or a [`Ball`]. [`Deepening`] goes depth first over any [`Tree`], with such
//! tables as lower bounds. States that have no numbers form a [`StateSpace`].

mod ball;
mod bfs;
mod deepening;
mod space;
mod tables;

pub use ball::Ball;
pub use bfs::{Bfs, Graph};
pub use deepening::{Deepening, Hunt, Outcome, Tree};
pub use space::{GodsAlgorithm, Impossible, StateSpace, first_spheres};
pub use tables::{Bounds, Distances};

#[cfg(test)]
mod tests;
