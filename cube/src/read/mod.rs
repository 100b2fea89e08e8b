//! Cubes from text.

use std::str::FromStr;

use itertools::Itertools;

use crate::{Cube, Face, Fault, ParseError};

/// Why a text gave no cube.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The text was not understood.
    #[error(transparent)]
    Syntax(#[from] ParseError),
    /// The text shows a cube that no moves can solve.
    #[error(transparent)]
    Impossible(#[from] Fault),
}

impl FromStr for Cube {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Cube, ReadError> {
        let letters: Option<Vec<Face>> = text.trim().chars().map(Face::from_letter).collect();
        match letters.and_then(|letters| letters.into_iter().collect_array()) {
            Some(stickers) => Ok(Cube::from_stickers(&stickers)?),
            None => Ok(Cube::solved().apply(&text.parse()?)),
        }
    }
}
