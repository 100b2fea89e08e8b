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

mod labels;
mod meaning;
mod names;
mod points;
mod source;
mod stored;
mod subgroups;
mod syntax;
mod table;

use std::ops::Range;
use std::str::FromStr;

use itertools::Itertools;

pub(crate) use self::labels::typeset;
use self::meaning::Evaluator;
use self::source::SourceText;
pub use crate::construct::MAX_POINTS;
use crate::{Group, Perm};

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
    /// The generators' names in pictures, as custom has them.
    symbols: Vec<String>,
    /// If the points are the elements, with the identity first, what each is called.
    labels: Vec<String>,
    style: Style,
    /// What the entries are taken modulo, in a group of matrices.
    modulus: Option<usize>,
    notes: Vec<String>,
}

/// How the writer thinks of an element that has no label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Style {
    Cycles,
    Words,
}

impl Reading {
    /// Reads a name, generators, a presentation, a table, a short script or RON. Points count from
    /// `origin`, or from 0 if there is a 0 among them.
    pub fn group(text: &str, origin: Origin) -> Result<Self, ParseError> {
        if stored::is_ron(text) {
            return stored::read(text).map(Self::plain);
        }
        Self::read(text, origin, None, false)
            .or_else(|error| table::read(text).unwrap_or(Err(error)))
    }

    /// Reads one permutation, which becomes the only generator.
    pub fn perm(text: &str, origin: Origin) -> Result<Self, ParseError> {
        Self::read(text, origin, None, true)
    }

    /// As [`Reading::perm`], but this group's labels and words in its generators are read too. The
    /// result need not lie in the group.
    ///
    /// ```
    /// use permgroup::notation::{Origin, Reading};
    ///
    /// let square = Reading::group("r = (1,2,3,4), s = (1,3)", Origin::One)?;
    /// let element = square.element("srs", Origin::One)?;
    /// assert_eq!(element.as_group().generators()[0].to_string(), "(1,4,3,2)");
    /// # Ok::<(), permgroup::notation::ParseError>(())
    /// ```
    pub fn element(&self, text: &str, origin: Origin) -> Result<Self, ParseError> {
        match self.labelled(text.trim()) {
            Some(perm) => Ok(Self::plain(Group::new([perm]))),
            None => Self::read(text, origin, Some(self), true),
        }
    }

    /// As [`Reading::group`], but this group's labels and words in its generators are read too. The
    /// result need not lie in the group.
    pub fn subgroup(&self, text: &str, origin: Origin) -> Result<Self, ParseError> {
        let listed = text.trim().trim_matches(['{', '}', '<', '>', '⟨', '⟩']).split(',');
        if let Some(perms) =
            listed.map(|label| self.labelled(label.trim())).collect::<Option<Vec<_>>>()
        {
            return Ok(Self::plain(Group::new(perms)));
        } else if let Some(group) = self.characteristic(text.trim()) {
            return Ok(Self::plain(group));
        } else if stored::is_ron(text) {
            return stored::read(text).map(Self::plain);
        }
        Self::read(text, origin, Some(self), false)
    }

    /// In a session, what was typed counts; if that is not understood, what was printed last.
    fn read(
        text: &str,
        origin: Origin,
        within: Option<&Self>,
        is_single: bool,
    ) -> Result<Self, ParseError> {
        let (numbered, note) = points::numbered(text).unzip();
        let SourceText { typed, printed, dialect } =
            SourceText::new(numbered.as_deref().unwrap_or(text));
        let read = |text: &str| Evaluator::read(text, dialect, origin, within, is_single);
        let reading =
            read(&typed).or_else(|error| printed.and_then(|text| read(&text).ok()).ok_or(error));
        let reading = reading.map(|mut reading| {
            reading.notes.extend(note);
            reading
        });
        // Spans count the bytes of the plain text, whose characters may differ.
        reading.map_err(|ParseError { message, span }| ParseError {
            message,
            span: text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end),
        })
    }

    fn plain(group: Group) -> Self {
        let letters = letters(group.generators().len());
        let (name, labels, modulus, notes) = Default::default();
        let (origin, style, symbols) = (Origin::One, Style::Cycles, letters.clone());
        Self { group, origin, name, letters, symbols, labels, style, modulus, notes }
    }

    fn named(group: Group) -> Self {
        Self { style: Style::Words, ..Self::plain(group) }
    }

    /// The names that a word may use.
    fn known_names(&self) -> impl Iterator<Item = &String> {
        let labels = self.labels.iter().filter(|label| label.starts_with(char::is_alphabetic));
        self.symbols.iter().chain(&self.letters).chain(labels).unique()
    }

    fn labelled(&self, label: &str) -> Option<Perm> {
        let point = self.labels.iter().position(|other| other == label)?;
        let level = self.group.chain().levels().first();
        Some(
            level
                .and_then(|level| Some(level.element(level.place(point)?).into_owned()))
                .unwrap_or_else(|| Perm::identity(1)),
        )
    }

    /// The element that has this label, or the generator of this name.
    fn look_up(&self, name: &str) -> Option<Perm> {
        let among = |names: &[String]| names.iter().position(|other| other == name);
        let generator = || among(&self.symbols).or_else(|| among(&self.letters));
        self.labelled(name).or_else(|| generator().map(|at| self.group.generators()[at].clone()))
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

    /// The same reading, with answers counting points from `origin`.
    #[must_use]
    pub fn counting_from(self, origin: Origin) -> Self {
        Self { origin, ..self }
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

/// The group as if its generators had been written in cycles, with points from 1.
impl From<Group> for Reading {
    fn from(group: Group) -> Self {
        Self::plain(group)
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
