//! The KPuzzle JSON of cubing.js and twips.
//!
//! Pieces count from 0. A move's `orientationDelta` belongs to the slot where a piece arrives. An
//! `orientationMod` of 0 means that every orientation can be seen.

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::{Pattern, line_at};
use crate::ParseError;
use crate::puzzle::definition::{Change, Definition, Move, Role, Set, VERSION};
use crate::puzzle::error::{Result, invalid, quoted};
use crate::puzzle::repeats::without_repeats;

#[derive(Deserialize)]
#[serde(transparent, bound = "T: Deserialize<'de>")]
struct Named<T>(#[serde(deserialize_with = "without_repeats")] Vec<(String, T)>);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct KPuzzle {
    #[serde(rename = "$schema")]
    _schema: Option<IgnoredAny>,
    #[serde(default)]
    name: String,
    orbits: Vec<Orbit>,
    default_pattern: Option<Named<Pieces>>,
    moves: Named<Named<Transformation>>,
    #[serde(alias = "experimentalDerivedMoves")]
    derived_moves: Option<Named<String>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Orbit {
    orbit_name: String,
    num_pieces: usize,
    num_orientations: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Pieces {
    pieces: Option<Vec<usize>>,
    orientation: Option<Vec<usize>>,
    orientation_mod: Option<Vec<usize>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Transformation {
    permutation: Option<Vec<usize>>,
    orientation_delta: Option<Vec<usize>>,
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, ParseError> {
    serde_json::from_str(text).map_err(|error| {
        let (start, line) = line_at(text, error.line());
        let at = start + line.floor_char_boundary(error.column().saturating_sub(1));
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        ParseError::new(at..text.ceil_char_boundary(at + 1), format!("in KPuzzle JSON: {message}"))
    })
}

fn change(from_zero: Option<Vec<usize>>, twist: Option<Vec<usize>>) -> Change {
    let from = from_zero.into_iter().flatten().map(|piece| piece.saturating_add(1));
    Change { from: from.collect(), twist: twist.unwrap_or_default() }
}

pub(super) fn read(text: &str) -> Result<Definition> {
    let KPuzzle { name, orbits, default_pattern, moves, derived_moves, .. } = parse(text)?;
    let sets = orbits.into_iter().map(|orbit| Set {
        name: orbit.orbit_name,
        pieces: orbit.num_pieces,
        orientations: orbit.num_orientations,
        ..Set::default()
    });
    let mut definition =
        Definition { version: VERSION, name, sets: sets.collect(), ..Default::default() };
    for (name, pattern) in default_pattern.into_iter().flat_map(|pattern| pattern.0) {
        let set = definition.sets.iter_mut().find(|set| set.name == name);
        let set = set.ok_or_else(|| {
            invalid(format!("the pattern has {}, which is no orbit", quoted(&name)))
        })?;
        Change { from: set.solved, twist: set.twists } =
            change(pattern.pieces, pattern.orientation);
        let visible = pattern.orientation_mod.into_iter().flatten();
        set.visible = visible.map(|seen| if seen == 0 { set.orientations } else { seen }).collect();
    }
    for (name, Named(sets)) in moves.0 {
        let sets =
            sets.into_iter().map(|(set, t)| (set, change(t.permutation, t.orientation_delta)));
        definition.moves.push(Move { name, sets: sets.collect(), ..Move::default() });
    }
    for (name, sequence) in derived_moves.into_iter().flat_map(|moves| moves.0) {
        let (role, sequence) = (Role::Notation, Some(sequence));
        definition.moves.push(Move { name, role, sequence, ..Move::default() });
    }
    Ok(definition)
}

pub(super) fn read_pattern(text: &str) -> Result<Pattern> {
    let Named::<Pieces>(sets) = parse(text)?;
    Ok(sets.into_iter().map(|(name, set)| (name, change(set.pieces, set.orientation))).collect())
}
