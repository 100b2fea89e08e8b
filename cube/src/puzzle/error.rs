//! What can go wrong with a puzzle.

use std::fmt::Display;

use crate::ParseError;

/// Why a puzzle could not be read, counted or solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// A text was not understood at a known place.
    #[error(transparent)]
    Text(#[from] ParseError),
    /// A definition or a request contradicts itself, or is past a limit.
    #[error("{0}")]
    Invalid(String),
    /// No moves can solve the position, for this reason.
    #[error("{0}")]
    Unreachable(String),
    /// It is proved that no solution is short enough.
    #[error("there is no solution of {0} or fewer moves")]
    NoneWithin(usize),
    /// The search for a shortest solution was stopped, having proved this lower bound.
    #[error("stopped before a shortest solution was found; at least {0} moves are needed")]
    Unfinished(usize),
    /// A solution failed when it was replayed, which means a fault in this library or in the machine.
    #[error("a solution failed its final check; please report this position")]
    Replay,
    /// Memory ran short, or the work was stopped.
    #[error(transparent)]
    Search(#[from] permgroup::Error),
}

pub(super) type Result<T, E = PuzzleError> = std::result::Result<T, E>;

pub(super) fn invalid(message: impl Display) -> PuzzleError {
    PuzzleError::Invalid(message.to_string())
}

/// Fails with `message` unless `holds`.
pub(super) fn require(holds: bool, message: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(PuzzleError::Invalid(message())) }
}

/// A user's word as a message shows it: short, and with no control characters.
pub(super) fn quoted(word: &str) -> String {
    let shown = word.chars().take(40).map(|c| if c.is_control() { '\u{fffd}' } else { c });
    format!("`{}`", shown.collect::<String>())
}
