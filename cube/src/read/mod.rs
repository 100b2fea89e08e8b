//! Cubes from text, in whatever form people paste.
//!
//! The forms are tried from the most to the least distinctive: a camera's readings, a timer's export, a
//! link, faces under their names, Reid's cubies, stickers, and last of all moves. Almost any run of face letters is valid as moves, so a
//! text that merely resembles a state is refused as a faulty state, and never taken for moves.

mod colouring;
mod diagnosis;
mod error;
mod events;
mod labels;
mod layout;
mod link;
mod reading;
mod records;
mod reid;
pub(crate) mod scan;
mod sequence;
mod slips;
mod stickers;
mod symbols;
mod wrapping;

use std::str::FromStr;

pub use error::{Impossible, ReadError};
pub(crate) use events::WantedPuzzle;
pub(crate) use labels::symbols as labelled_symbols;
pub use layout::Layout;
pub use reading::{Note, Reading};
pub(crate) use records::BLOCKS;
pub use records::{Record, Records};
pub(crate) use sequence::doubts;
pub(crate) use symbols::Symbols;
pub(crate) use wrapping::Unwrapped;

use crate::geometry::CUBE;
use crate::model::{Cube, Moves};
use crate::notation::{CubeNames, ParseError, unlisted};

/// Reads a cube from moves, stickers, a net, Reid's cubies, a link, a timer's line or a camera's readings.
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
    niss: bool,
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

    /// Takes the text as moves, of which those in round brackets are made on the inverse scramble.
    ///
    /// ```
    /// let reading = cube::Reader::new().niss().read("R U F (R) F'")?;
    /// assert_eq!(reading.cube(), &"U".parse()?);
    /// # Ok::<(), cube::ReadError>(())
    /// ```
    #[must_use]
    pub fn niss(self) -> Reader {
        Reader { niss: true, ..self }
    }

    /// Reads all of `text` as one cube.
    pub fn read(&self, text: &str) -> Result<Reading, ReadError> {
        if text.len() > Reader::MAX_BYTES {
            return Err(ParseError::new(0..0, "the text is past the limit of 16 MiB").into());
        }
        if self.niss {
            return Ok(sequence::read_niss(text)?);
        }
        if !self.only_moves
            && self.layout.is_none_or(|layout| layout == Layout::Urfdlb)
            && let Some(reading) = stickers::read_plain(text)
        {
            return Ok(reading);
        }
        if !self.only_moves && scan::is_scan(text) {
            return stickers::read_settled(scan::read(text, CUBE, self.layout));
        }
        let bare = Unwrapped::new(text, WantedPuzzle::CUBE)?;
        self.read_bare(bare.text()).map_err(|error| error.relocated(|at| bare.place(at)))
    }

    fn read_bare(&self, text: &str) -> Result<Reading, ReadError> {
        if let Some(link) = link::read(text, &CubeNames(CUBE), WantedPuzzle::CUBE).transpose()? {
            let moves = Moves::of_powers(link.moves.into_iter().map(|(power, _)| power));
            let mut reading = Reading::of_moves(moves, None);
            reading
                .notes
                .extend((link.may_solve && reading.cube.is_solved()).then_some(Note::LinkSolves));
            return Ok(reading);
        }
        if !self.only_moves
            && let Some(symbols) = labels::symbols(text, 9)
        {
            return stickers::read(&symbols?, Some(Layout::Urfdlb));
        }
        let as_moves = sequence::read(text);
        // Python's quotation marks are no primes.
        let plain = text.contains(',').then(|| unlisted(text)).flatten();
        let plain = plain.as_deref().unwrap_or(text);
        if !(self.only_moves || as_moves.is_ok() && stickers::are_out_of_question(plain)) {
            if let Some(symbols) = reid::symbols(plain) {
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

impl FromStr for Cube {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Cube, ReadError> {
        Ok(Reader::new().read(text)?.cube)
    }
}
