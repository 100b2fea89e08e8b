//! Permutations and groups as people write them.
//!
//! [`Perm`] and [`Group`] implement `FromStr` and serde's traits. A [`Reading`] also tells how the
//! text was understood, so that an answer can be given in the same terms.
//!
//! ```
//! use permgroup::{Group, Perm};
//!
//! let a5: Group = "Group([ (1,2,3,4,5), (2,3)(4,5) ])".parse()?;
//! assert_eq!(a5, "A5".parse()?);
//! assert!(a5.contains(&"[2, 3, 1]".parse::<Perm>()?));
//! # Ok::<(), permgroup::notation::ParseError>(())
//! ```

mod cycles;
mod families;
mod names;
mod stored;

use std::ops::Range;
use std::str::FromStr;

use crate::{Group, Perm};

/// The most points that text may give a permutation.
pub const MAX_POINTS: usize = 1 << 22;
/// The most images over all generators: a gibibyte.
const MOST_IMAGES: usize = 1 << 28;

/// Refuses generators that would take too much memory.
fn check_size(generators: usize, degree: usize) -> Result<(), String> {
    match MOST_IMAGES / degree.max(64) {
        most if generators > most => {
            Err(format!("there may be at most {most} generators on {degree} points"))
        }
        _ => Ok(()),
    }
}

/// Why text is no permutation or group, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ParseError {
    message: String,
    span: Range<usize>,
}

impl ParseError {
    fn new(message: impl ToString, span: Range<usize>) -> Self {
        Self { message: message.to_string(), span }
    }

    /// The bytes of the text that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

/// The number that text gives the first point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// Points count from 0.
    Zero,
    /// Points count from 1.
    #[default]
    One,
}

impl Origin {
    /// The number by which text calls `point`.
    pub fn number(self, point: usize) -> usize {
        point + usize::from(self == Self::One)
    }

    /// `perm` as disjoint cycles.
    pub fn cycles(self, perm: &Perm) -> String {
        perm.cycles_from(self.number(0)).to_string()
    }
}

/// A group that was read from text, and how the text was understood.
#[derive(Clone, Debug)]
pub struct Reading {
    group: Group,
    origin: Origin,
    name: Option<String>,
    letters: Vec<String>,
    notes: Vec<String>,
}

impl Reading {
    /// Reads a name, a list of generators, or RON. Points count from `origin`, or from 0 if there
    /// is a 0 among them.
    pub fn group(text: &str, origin: Origin) -> Result<Self, ParseError> {
        if stored::is_ron(text) {
            stored::read(text).map(Self::plain)
        } else if names::is_name(text) {
            names::read(text)
        } else {
            cycles::read(text, origin, cycles::Expect::List)
        }
    }

    /// Reads one permutation, which becomes the only generator.
    pub fn perm(text: &str, origin: Origin) -> Result<Self, ParseError> {
        cycles::read(text, origin, cycles::Expect::One)
    }

    fn plain(group: Group) -> Self {
        let letters = letters(group.generators().len());
        Self { group, origin: Origin::One, name: None, letters, notes: Vec::new() }
    }

    /// The group that was read.
    pub fn as_group(&self) -> &Group {
        &self.group
    }

    /// The same reading, with the group acting on at least `degree` points.
    #[must_use]
    pub fn on(self, degree: usize) -> Self {
        let group = Group::on(degree.max(self.group.degree()), self.group.generators().to_vec());
        Self { group, ..self }
    }

    /// Where the text counted from.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// The group's name, if the text gave one and no generators.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// A short name for each generator: `a`, `b`, `c` unless custom or the text has others.
    pub fn letters(&self) -> &[String] {
        &self.letters
    }

    /// Guesses that the writer should hear of.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

/// Single letters but for `e`, which is the identity; or `g1`, `g2` and so on if they run out.
pub(crate) fn letters(count: usize) -> Vec<String> {
    match count {
        ..=25 => {
            ('a'..='z').filter(|&letter| letter != 'e').take(count).map(String::from).collect()
        }
        _ => (1..=count).map(|number| format!("g{number}")).collect(),
    }
}

/// Cycles such as `(1,2,3)(4,5)`, or a list of images such as `[2,3,1]`. Text with a point 0 counts
/// from 0, and any other from 1; use [`Reading::perm`] to read several texts that all count from 0.
impl FromStr for Perm {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(Reading::perm(text, Origin::One)?.group.generators()[0].clone())
    }
}

/// A name such as `S4` or `C2 x A5`, a list of generators, or RON.
impl FromStr for Group {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(Reading::group(text, Origin::One)?.group)
    }
}

#[cfg(test)]
mod tests;
