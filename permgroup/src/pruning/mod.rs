//! The third layer of the engine: pruning tables, which know how far a coordinate is from solved.
//!
//! No state is nearer to solved than its coordinate is, so a search may leave any branch whose table
//! entry exceeds the moves that are left (Culberson and Schaeffer's pattern databases, 1998). Every such
//! table is filled by one breadth-first search, [`Bfs`], and kept in one of three packings:
//!
//! | [`PruningTable`] | Bits an entry | Tells |
//! |---|---|---|
//! | [`Distances`] | 8 | every distance, and so the way home |
//! | [`Nibbles`] | 4 | distances below 15 |
//! | [`Ball`] | 1.6 | the three distances at which a deep search does nearly all its work |
//!
//! Where moves differ in cost, [`Distances::with_costs`] takes the place of that search.
//!
//! A [`CosetTable`] chooses its own coordinates, so that it tells all cosets of a subgroup apart.

mod ball;
mod bfs;
mod colourings;
mod cosets;
mod database;
mod lenses;
mod marks;
mod neighbourhood;
mod packings;
mod plan;
mod soft;
mod table;
mod weighted;

pub(crate) use self::lenses::RUN;
pub use ball::Ball;
pub use bfs::Bfs;
pub(crate) use colourings::{Colourings, DatabasePlan};
pub use cosets::{CosetId, CosetTable};
pub(crate) use database::{MOST_VIEWS, PatternDatabase};
pub(crate) use neighbourhood::{Neighbourhood, Probes};
pub use packings::{Distances, Nibbles};
pub(crate) use plan::CosetPlan;
pub(crate) use soft::SoftDistances;
pub use table::PruningTable;
