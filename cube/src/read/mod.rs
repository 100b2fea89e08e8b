//! Cubes from text, in whatever form people paste.
//!
//! The forms are tried from the most to the least distinctive: a timer's export, a link, Reid's
//! cubies, stickers, and last of all moves. Almost any run of face letters is valid as moves, so a
//! text that merely resembles a state is refused as a faulty state, and never taken for moves.

mod colouring;
mod diagnosis;
mod error;
mod export;
mod layout;
mod link;
mod reading;
mod reid;
mod sequence;
mod stickers;
mod symbols;
#[cfg(test)]
mod tests;

use std::str::FromStr;

pub use error::{Impossible, ReadError};
pub use export::LineFilter;
pub use layout::Layout;
pub use reading::{Note, Reading};
pub(crate) use symbols::Symbols;

use crate::model::Cube;
use crate::notation::{ParseError, is_blank, list_number_len, span_in};

/// Reads a cube from moves, stickers, a net, Reid's cubies, a link or a timer's line.
///
/// `text.parse::<Cube>()` does the same, when only the cube is wanted.
///
/// ```
/// use cube::{Face, Reader};
///
/// let reading = Reader::new().read("x2 R U’ // yellow on top")?;
/// assert_eq!(reading.scheme(None).name(Face::U), "yellow");
/// assert_eq!(reading.cube(), &"R U'".parse()?);
/// # Ok::<(), cube::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Reader {
    layout: Option<Layout>,
    only_moves: bool,
}

impl Reader {
    /// The longest text that is read, in bytes.
    pub const MAX_BYTES: usize = 16 << 20;

    /// A reader that works out the form and the layout for itself.
    pub fn new() -> Reader {
        Reader::default()
    }

    /// Takes stickers in this order, and in no other.
    #[must_use]
    pub fn layout(self, layout: Layout) -> Reader {
        Reader { layout: Some(layout), ..self }
    }

    /// Takes face letters as moves, however much they look like a state.
    #[must_use]
    pub fn only_moves(self) -> Reader {
        Reader { only_moves: true, ..self }
    }

    /// Reads all of `text` as one cube.
    pub fn read(&self, text: &str) -> Result<Reading, ReadError> {
        if text.len() > Reader::MAX_BYTES {
            return Err(ParseError::new(0..0, "the text is past the limit of 16 MiB").into());
        }
        if !self.only_moves
            && self.layout.is_none_or(|layout| layout == Layout::Urfdlb)
            && let Some(reading) = stickers::read_plain(text)
        {
            return Ok(reading);
        }
        let part = export::only_scramble(text)?.map_or(text, |span| &text[span]);
        let bare = unquoted(unlabelled(part));
        self.read_bare(bare).map_err(|error| error.shifted(span_in(text, bare).start))
    }

    fn read_bare(&self, text: &str) -> Result<Reading, ReadError> {
        if let Some(reading) = link::read(text) {
            return Ok(reading?);
        }
        let as_moves = sequence::read(text);
        if !(self.only_moves || as_moves.is_ok() && stickers::are_out_of_question(text)) {
            if let Some(symbols) = reid::symbols(text) {
                return stickers::read(&symbols?, Some(Layout::Urfdlb));
            }
            if let Some(symbols) = Symbols::find(text, 9)
                && stickers::are_meant(&symbols, as_moves.is_ok())
            {
                return stickers::read(&symbols, self.layout);
            }
        }
        Ok(as_moves?)
    }
}

/// The text without a list number or a `Scramble:` in front.
fn unlabelled(text: &str) -> &str {
    let start = text.trim_start_matches(is_blank);
    match start.split_at_checked("scramble:".len()) {
        Some((label, rest)) if label.eq_ignore_ascii_case("scramble:") => rest,
        _ => &start[list_number_len(start)..],
    }
}

/// The text without the quotation marks that may enclose it.
fn unquoted(text: &str) -> &str {
    (text.trim_matches(is_blank).strip_prefix(['"', '“', '<']))
        .and_then(|rest| rest.strip_suffix(['"', '”', '>']))
        .filter(|inside| !inside.contains(['"', '“', '<', '>']))
        .unwrap_or(text)
}

impl FromStr for Cube {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Cube, ReadError> {
        Ok(Reader::new().read(text)?.cube)
    }
}
