//! The crate through its public API. A test in `src` makes all that it reaches compile a second time.

mod facelets;
mod fmc;
mod human;
mod metrics;
mod puzzle;
mod read;
mod reference;
mod scan;
mod snapshots;
mod solve;

use snapshots::snapshot;
