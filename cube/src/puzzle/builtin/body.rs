//! From stickers, and how moves permute them, to a definition.

use itertools::Itertools;
use permgroup::Perm;

use crate::puzzle::definition::{
    Change, Definition, NamedMove, NetDrawing, PieceSet, Role, Sticker, VERSION,
};

/// A piece, with the numbers of its stickers in clockwise order.
pub(super) struct Part {
    pub(super) set: String,
    pub(super) name: String,
    pub(super) stickers: Vec<usize>,
}

/// A sticker's colour and outline on the net.
pub(super) struct Tile {
    pub(super) colour: usize,
    pub(super) outline: Vec<(f64, f64)>,
}

pub(super) struct Body {
    /// Those of one set lie side by side. Stickers past the tiles are sides that carry no colour.
    pub(super) parts: Vec<Part>,
    pub(super) tiles: Vec<Tile>,
    pub(super) moves: Vec<(String, Role, Perm)>,
    pub(super) colours: Vec<(char, String)>,
    pub(super) cell: (f64, f64),
}

impl Body {
    pub(super) fn define(&self, name: &str) -> Definition {
        let sets = self.parts.chunk_by(|a, b| a.set == b.set).collect_vec();
        // For each sticker, its piece, that piece's slot and its side.
        let places =
            sets.iter().flat_map(|parts| parts.iter().enumerate()).flat_map(|(slot, part)| {
                part.stickers
                    .iter()
                    .enumerate()
                    .map(move |(side, &sticker)| (sticker, (part, slot, side)))
            });
        let places = places
            .sorted_by_cached_key(|&(sticker, _)| sticker)
            .map(|(_, place)| place)
            .collect_vec();

        let change = |parts: &[Part], perm: &Perm| {
            let arrivals = parts
                .iter()
                .zip(1..)
                .map(|(part, from)| (places[perm.image(part.stickers[0])], from));
            let arrivals = arrivals.sorted_by_cached_key(|&((_, slot, _), _)| slot);
            let (mut from, mut twist): (Vec<_>, Vec<_>) =
                arrivals.map(|((_, _, side), from)| (from, side)).unzip();
            from.truncate(if from.is_sorted() { 0 } else { parts.len() });
            twist.truncate(if twist.iter().all(|&side| side == 0) { 0 } else { parts.len() });
            Some((parts[0].set.clone(), Change { from, twist }))
                .filter(|(_, change)| *change != Change::default())
        };
        let moves = self.moves.iter().map(|(name, role, perm)| NamedMove {
            name: name.clone(),
            role: *role,
            sets: sets.iter().filter_map(|parts| change(parts, perm)).collect(),
            sequence: None,
        });
        let stickers = self.tiles.iter().zip(&places).map(|(tile, &(part, slot, side))| Sticker {
            set: part.set.clone(),
            slot: slot + 1,
            side,
            colour: self.colours[tile.colour].0,
            arrow: part.stickers.iter().any(|&sticker| sticker >= self.tiles.len()),
            outline: tile.outline.clone(),
        });
        Definition {
            version: VERSION,
            name: name.into(),
            sets: sets.iter().map(|parts| self.set(parts)).collect(),
            moves: moves.collect(),
            drawing: Some(NetDrawing {
                cell: self.cell,
                colours: self.colours.clone(),
                stickers: stickers.collect(),
            }),
            ..Definition::default()
        }
    }

    /// Pieces with one sticker are identical if their colours are.
    fn set(&self, parts: &[Part]) -> PieceSet {
        let orientations = parts[0].stickers.len();
        let colours =
            parts.iter().map(|part| self.tiles[part.stickers[0]].colour + 1).collect_vec();
        PieceSet {
            name: parts[0].set.clone(),
            pieces: parts.len(),
            orientations,
            names: parts.iter().map(|part| part.name.clone()).collect(),
            solved: if orientations == 1 && !colours.iter().all_unique() {
                colours
            } else {
                Vec::new()
            },
            ..PieceSet::default()
        }
    }
}
