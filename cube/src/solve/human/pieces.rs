//! Pieces by name, and the goals that a stage sets for them.

use itertools::Itertools;
use permgroup::chain::Goal;

use crate::geometry::{CORNERS, CUBE, EDGES, Face, facelet_between};
use crate::model::StickerSet;

/// The homes of a piece's stickers, in the order of the letters of its name.
pub(super) type Piece = Vec<usize>;

/// Reads names such as `DF`, `URF` and `L`, and the words for all pieces of a kind.
pub(super) fn read(text: &str) -> Result<Vec<Piece>, String> {
    let mut pieces = Vec::new();
    for word in text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
    {
        match word.to_ascii_lowercase().as_str() {
            "centres" | "centers" => pieces.extend(Face::ALL.map(|face| vec![face.centre()])),
            "edges" => pieces.extend(EDGES.map(Vec::from)),
            "corners" => pieces.extend(CORNERS.map(Vec::from)),
            _ => pieces.push(named(word).ok_or_else(|| {
                format!(
                    "`{}` is no piece: name one by its faces, as in D, DF or DFR",
                    word.escape_debug()
                )
            })?),
        }
    }
    Ok(pieces.into_iter().unique().collect())
}

fn named(word: &str) -> Option<Piece> {
    let faces = word.chars().map(|letter| Face::from_letter(letter.to_ascii_uppercase()));
    let faces: Vec<Face> = faces.collect::<Option<_>>()?;
    let meet = faces.iter().map(|face| face.axis()).all_unique();
    meet.then(|| faces.iter().map(|&face| facelet_between(face, &faces)).collect())
}

/// The name of the piece that has this facelet.
pub(super) fn name(facelet: usize) -> String {
    let pieces = CORNERS.iter().map(|piece| &piece[..]).chain(EDGES.iter().map(|piece| &piece[..]));
    match pieces.into_iter().find(|piece| piece.contains(&facelet)) {
        Some(piece) => piece.iter().map(|&facelet| Face::of(facelet)).join(""),
        None => format!("the {} centre", Face::of(facelet)),
    }
}

/// A goal, with the stickers that show whether it is met.
#[derive(Clone, Debug, Default)]
pub(super) struct Task {
    pub(super) goal: Goal,
    pub(super) lit: StickerSet,
}

impl Task {
    /// Each piece is home and the right way up.
    pub(super) fn solving(pieces: &[Piece]) -> Task {
        Task::of_classes(pieces.iter().flatten().map(|&sticker| vec![sticker]))
    }

    /// Each piece is home, any way up.
    pub(super) fn placing(pieces: &[Piece]) -> Task {
        Task::of_classes(pieces.iter().cloned())
    }

    /// The first stickers of the pieces lie on one another's homes.
    pub(super) fn orienting(pieces: &[Piece]) -> Task {
        Task::of_classes([pieces.iter().map(|piece| piece[0]).collect()])
    }

    /// The stickers of each class must fill its homes.
    fn of_classes(classes: impl IntoIterator<Item = Vec<usize>>) -> Task {
        let mut colours = [0; CUBE.facelets()];
        for (class, colour) in classes.into_iter().zip(1..) {
            class.into_iter().for_each(|sticker| colours[sticker] = colour);
        }
        let lit = colours.iter().positions(|&colour| colour > 0).collect();
        Task { goal: Goal::colouring(&colours), lit }
    }

    pub(super) fn and(&self, other: &Task) -> Task {
        Task { goal: self.goal.and(&other.goal), lit: self.lit.and(other.lit) }
    }
}
