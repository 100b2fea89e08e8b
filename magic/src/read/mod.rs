//! Reading squares as people type them and as programs save them.
//!
//! `syntax` cuts the text into rows of cells, `frame` takes away titles and labels, and `cell` reads
//! each number. Decode a file's bytes with [`permgroup::text::decode`] first.

mod cell;
mod frame;
mod npy;
mod syntax;

use std::ops::Range;
use std::str::FromStr;

use crate::{Partial, Square};
use cell::Cell;

/// Cells, each a slice of the text.
type Row<'a> = Vec<&'a str>;

/// Why some text is not a square, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
pub struct ParseError {
    problem: Problem,
    span: Option<Range<usize>>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Problem {
    #[error("there is no square here")]
    Nothing,
    #[error("`{0}` is not a number")]
    Word(String),
    #[error("`{0}` is not a whole number")]
    Fraction(String),
    #[error("`{0}` does not fit 64 bits")]
    Huge(String),
    #[error("`{0}` may have a decimal comma or a thousands mark: write the numbers without it")]
    Comma(String),
    #[error("row {row} has a blank in column {column}")]
    Blank { row: usize, column: usize },
    #[error("row {row} has {length} cells, where {usual} were expected")]
    Ragged { row: usize, length: usize, usual: usize },
    #[error("a grid of {0} by {1} cells is not a square")]
    Oblong(usize, usize),
    #[error("expected a row in brackets, or the end of the list")]
    Unclosed,
    #[error("there is more than one square here")]
    Several,
    #[error("this square is stored in a version other than {}", crate::square::VERSION)]
    Version,
    #[error("this NumPy file does not hold a square array of whole numbers")]
    Npy,
}

impl ParseError {
    /// `part` is a slice of `text`.
    fn new(problem: Problem, text: &str, part: &str) -> Self {
        let start = part.as_ptr().addr().checked_sub(text.as_ptr().addr());
        Self { problem, span: start.filter(|&at| at <= text.len()).map(|at| at..at + part.len()) }
    }

    /// The bytes of the text that are at fault, if the fault has a place.
    pub fn span(&self) -> Option<Range<usize>> {
        self.span.clone()
    }

    /// Whether the text has a blank, and so may be a [`Partial`] square.
    #[doc(hidden)]
    pub fn is_blank(&self) -> bool {
        matches!(self.problem, Problem::Blank { .. })
    }
}

/// Reads rows in any common layout: plain, CSV, Markdown, boxed, JSON, RON, NumPy, R, MATLAB or LaTeX.
///
/// ```
/// let plain: magic::Square = "Lo Shu\n4 9 2\n3 5 7\n8 1 6".parse()?;
/// assert_eq!("[4 9 2; 3 5 7; 8 1 6]".parse(), Ok(plain));
/// # Ok::<(), magic::ParseError>(())
/// ```
impl FromStr for Square {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse(text, false)
    }
}

/// Reads what [`Square`] does. A blank is `.`, `_`, `?`, `x`, `0` or an empty cell.
impl FromStr for Partial {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse(text, true).map(Self::new)
    }
}

fn parse(text: &str, blanks: bool) -> Result<Square, ParseError> {
    let rows = frame::unframed(syntax::rows(text)?, blanks);
    let usual = frame::usual_length(&rows);
    let mut given =
        rows.iter().flatten().filter(|cell| matches!(Cell::of(cell), Cell::Number(1..)));
    let is_doubtful = |cell: &&str| cell.split_once(',').is_some_and(|(_, rest)| rest == "000");
    if let Some(first) = given.next().filter(|first| is_doubtful(first) && given.all(is_doubtful)) {
        return Err(ParseError::new(Problem::Comma(first.chars().take(40).collect()), text, first));
    }
    let mut numbers = Vec::with_capacity(rows.iter().map(Vec::len).sum());
    for (row, cells) in (1..).zip(&rows) {
        for (column, &cell) in (1..).zip(cells) {
            let shown = || cell.chars().take(40).collect();
            let number = match Cell::of(cell) {
                Cell::Number(number) => Ok(number),
                Cell::Empty | Cell::Blank if blanks => Ok(0),
                Cell::Empty | Cell::Blank => Err(Problem::Blank { row, column }),
                Cell::Fraction => Err(Problem::Fraction(shown())),
                Cell::Huge => Err(Problem::Huge(shown())),
                Cell::Word => Err(Problem::Word(shown())),
            };
            numbers.push(number.map_err(|problem| ParseError::new(problem, text, cell))?);
        }
        if cells.len() != usual {
            let problem = Problem::Ragged { row, length: cells.len(), usual };
            return Err(ParseError::new(problem, text, cells.last().unwrap_or(&"")));
        }
    }
    match rows.len() {
        _ if numbers.is_empty() => Err(ParseError { problem: Problem::Nothing, span: None }),
        order if order == usual => Ok(Square::new(order, numbers)),
        height => Err(ParseError::new(Problem::Oblong(height, usual), text, rows[height - 1][0])),
    }
}
