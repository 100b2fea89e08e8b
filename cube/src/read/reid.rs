//! Michael Reid's notation, which lists for each of 20 places the colours of the piece that is there.

use itertools::Itertools;

use super::symbols::{Symbol, Symbols};
use crate::geometry::{Face, facelet_between};
use crate::model::Cube;
use crate::notation::{ParseError, is_blank, uncommented};

const PLACES: &str = "UF UR UB UL DF DR DB DL FR FL BR BL UFR URB UBL ULF DRF DFL DLB DBR";

fn facelets_of(place: &str) -> Vec<usize> {
    let faces = place.chars().filter_map(Face::from_letter).collect_vec();
    faces.iter().map(|&face| facelet_between(face, &faces)).collect()
}

impl Cube {
    /// The cube as Reid's 20 cubies, starting `UF UR UB UL` if it is solved.
    pub fn reid(&self) -> String {
        let stickers = self.stickers();
        let cubie = |place| facelets_of(place).into_iter().map(|at| stickers[at]).join("");
        PLACES.split(' ').map(cubie).join(" ")
    }
}

/// The stickers in URFDLB order, or `None` if the text does not look like a list of cubies.
pub(super) fn symbols(text: &str) -> Option<Result<Symbols<'_>, ParseError>> {
    let mut cubies: Vec<std::ops::Range<usize>> = Vec::new();
    for (at, c) in uncommented(text).filter(|&(_, c)| !is_blank(c) && c != ',').take(60) {
        match cubies.last_mut() {
            _ if !c.is_ascii_alphabetic() => return None,
            Some(cubie) if cubie.end == at => cubie.end += 1,
            _ => cubies.push(at..at + 1),
        }
    }
    let is_of_faces = |word: &str| word.chars().all(|c| "URFDLBurfdlb".contains(c));
    let count =
        |len| cubies.iter().filter(|&c| c.len() == len && is_of_faces(&text[c.clone()])).count();
    if cubies.len() > 22 || count(2) < 9 || count(3) < 5 {
        return None;
    }
    let help = format!("a solved cube in Reid's notation is {PLACES}");
    if cubies.len() != 20 {
        let message = format!("Reid's notation has 20 pieces, but here are {}", cubies.len());
        return Some(Err(ParseError::new(0..text.len(), message).with_help(help)));
    }

    let centre = |facelet: usize| Symbol { text: &"URFDLB"[facelet / 9..][..1], span: 0..0 };
    let mut symbols = (0..54).map(centre).collect_vec();
    for (cubie, place) in cubies.into_iter().zip(PLACES.split(' ')) {
        if cubie.len() != place.len() {
            let message = format!("the piece at {place} needs {} letters", place.len());
            return Some(Err(ParseError::new(cubie, message).with_help(help)));
        }
        for (at, facelet) in cubie.zip(facelets_of(place)) {
            symbols[facelet] = Symbol { text: &text[at..at + 1], span: at..at + 1 };
        }
    }
    Some(Ok(Symbols::new(text, symbols, true)))
}
