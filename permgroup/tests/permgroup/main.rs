//! The crate through its public API. A test in `src` makes all that it reaches compile a second time.

mod beam;
mod cayley;
mod chain;
mod draw;
mod group;
mod insertion;
mod notation;
mod optimal;
mod perm;
mod pruning;
mod samples;
mod search;
mod small;
mod structure;

use permgroup::{Group, Perm};

fn rotation(degree: usize) -> Perm {
    Perm::from_cycles([Vec::from_iter(0..degree)]).unwrap()
}

/// The same permutation, on the points from `offset` on.
fn shifted(perm: &Perm, offset: usize) -> Perm {
    Perm::from_images((0..offset).chain(perm.images().map(|image| image + offset))).unwrap()
}
