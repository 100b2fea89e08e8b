//! A way of solving a puzzle is a chain of subgroups, and a chain is data.
//!
//! A [`Chain`] G0 > G1 > ... gives each group either by the moves that generate it, as Thistlethwaite
//! did, or by the [`Goal`] that it keeps, as people do who build a puzzle piece by piece. A
//! [`ChainSolver`] takes an element down the chain, each step in the first way that fits:
//!
//! - it tables the step's cosets, and walks the table;
//! - if the step has few cases, but must break what is built and mend it, it lists a way for each;
//! - otherwise it searches, as a [`Seeker`] does for a single step.

mod cases;
mod error;
mod format;
mod goal;
mod guide;
mod loops;
mod pairs;
mod powers;
mod reach;
mod seeker;
mod solver;
mod step;
mod transporter;

use std::fmt;

pub use error::ChainError;
pub use goal::Goal;
pub use reach::Reach;
pub use seeker::{Seeker, Wanted};
pub use solver::{ChainSolver, Leg};
pub use step::Step;

use self::step::Aim;
use crate::{Group, Perm};

/// The format of a chain in RON.
const VERSION: u32 = 1;
/// The most moves that one step may have, powers counted.
const MOST_MOVES: usize = 4096;
/// The most points, and the most steps, of a chain that is given by generators.
const MOST_POINTS: usize = 4096;
const MOST_STEPS: usize = 256;
/// The most parts of a step. Each needs a table for every set of the others.
const MOST_PARTS: usize = 6;

/// A move of one step of a [`Chain`]: a power of one of its generators.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    generator: usize,
    power: i64,
    name: String,
    perm: Perm,
    cost: u32,
}

impl Move {
    /// Which generator, counted from 0 in the order they were given. The generators of a [`Step`]
    /// are its own moves.
    pub fn generator(&self) -> usize {
        self.generator
    }

    /// The exponent, as near to 0 as it can be. A half turn is positive.
    pub fn power(&self) -> i64 {
        self.power
    }

    /// What it does.
    pub fn perm(&self) -> &Perm {
        &self.perm
    }

    /// What it costs: 1, unless its [`Step`] says otherwise.
    pub fn cost(&self) -> u32 {
        self.cost
    }
}

/// As cubers write: `R`, `R2`, `R'`, `R2'`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

/// One group of a chain, with the moves that lead on to the next.
#[derive(Clone, Debug)]
struct Link {
    group: Group,
    moves: Vec<Move>,
    /// `None` where the moves generate the group, and the next group says it all.
    aim: Option<Aim>,
}

/// Named generators, and each group as a list of their powers.
type Written = (Vec<(String, Perm)>, Vec<String>);

/// Groups, each with moves that lead into the next. [`Chain::of_steps`] states them by goals.
///
/// ```
/// use permgroup::chain::{Chain, ChainSolver};
/// use permgroup::{Control, Perm};
///
/// // Sort four pancakes by flipping the top few: the largest first, then the rest.
/// let chain = Chain::from_ron(
///     r#"Chain(
///         version: 1,
///         generators: { "two": "(1,2)", "three": "(1,3)", "four": "(1,4)(2,3)" },
///         groups: ["two three four", "two three"],
///     )"#,
/// )?;
/// let solver = ChainSolver::new(chain, 1 << 20, &Control::new())?;
/// let stack = Perm::from_images([2, 0, 3, 1])?;
/// let stages = solver.solve(&stack).unwrap();
/// assert!((&stack * &Perm::product(stages.concat().iter().map(|flip| flip.perm()))).is_identity());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Chain {
    links: Vec<Link>,
    end: Group,
    written: Option<Written>,
}

impl Chain {
    /// The group in which each step begins, largest first.
    pub fn groups(&self) -> impl ExactSizeIterator<Item = &Group> {
        self.links.iter().map(|link| &link.group)
    }

    /// What is left when the last step is done: the trivial group, if the chain solves everything.
    pub fn end(&self) -> &Group {
        &self.end
    }

    /// The chain of the first `steps` steps.
    #[must_use]
    pub fn first(&self, steps: usize) -> Chain {
        let Some(next) = self.links.get(steps) else { return self.clone() };
        Chain { links: self.links[..steps].to_vec(), end: next.group.clone(), written: None }
    }

    /// How many steps `element` has behind it, and how many parts of the next. `None` if it is in none
    /// of the groups.
    pub fn progress(&self, element: &Perm) -> Option<(usize, usize)> {
        if self.end.contains(element) {
            return Some((self.links.len(), 0));
        }
        self.links.iter().enumerate().rev().find_map(|(step, Link { group, aim, .. })| {
            // A goal is much quicker to test than a group.
            let is_kept = aim.as_ref().is_none_or(|aim| aim.kept.is_met(element));
            let parts = || aim.as_ref().map_or(0, |aim| aim.done(element).count_ones() as usize);
            (is_kept && group.contains(element)).then(|| (step, parts()))
        })
    }
}

#[cfg(test)]
mod tests;
