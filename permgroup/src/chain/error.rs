//! Why a chain is refused.

use num_bigint::BigUint;

use super::{MOST_MOVES, MOST_PARTS, MOST_POINTS, MOST_STEPS, VERSION};

/// What is wrong with a chain's definition.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ChainError {
    /// The text is not a chain in RON.
    #[error("{0}")]
    Syntax(String),
    /// The text is in a format that this release does not know.
    #[error("this chain has format version {0}, and this release reads version {VERSION}")]
    Version(u32),
    /// A generator's name is empty, holds a space or a prime, or is used twice.
    #[error("`{0}` cannot name a generator: a name is one word with no prime, and is used once")]
    BadName(String),
    /// A step names a move that is no power of a generator.
    #[error("step {step} has the move `{name}`, which is no power of a generator")]
    #[non_exhaustive]
    UnknownMove {
        /// The step, counted from 1.
        step: usize,
        /// The move as it was written.
        name: String,
    },
    /// A step's group is not inside the one before.
    #[error("step {step} has the move `{name}`, which the moves of the step before cannot make")]
    #[non_exhaustive]
    NotNested {
        /// The step, counted from 1.
        step: usize,
        /// The move as it was written.
        name: String,
    },
    /// The chain has too many points or steps.
    #[error("a chain may have at most {MOST_POINTS} points and {MOST_STEPS} steps")]
    TooLarge,
    /// A step has too many moves.
    #[error("step {0} has more than {MOST_MOVES} moves, counting each power")]
    TooManyMoves(usize),
    /// A step has too many parts.
    #[error("step {0} has more than {MOST_PARTS} parts")]
    TooManyParts(usize),
    /// A step's goal can be met while that of the step before is not.
    #[error("step {step} lets go of point {}, which the step before has settled", .point + 1)]
    #[non_exhaustive]
    LetsGo {
        /// The step, counted from 1.
        step: usize,
        /// A point that may stray, counted from 0.
        point: usize,
    },
    /// A step may begin where its moves cannot reach its goal.
    #[error("the moves of step {step} can finish only {finished} of its {cases} cases")]
    #[non_exhaustive]
    Unfinishable {
        /// The step, counted from 1.
        step: usize,
        /// The cosets of its goal from which the moves lead home.
        finished: BigUint,
        /// The cosets of its goal that it may meet.
        cases: BigUint,
    },
}
