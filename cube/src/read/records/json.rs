//! Timers' backups in JSON: csTimer's, and any whose solves have a `scramble`, as those of CubeDesk and
//! Block Keeper do, and our own `--json`.

use std::borrow::Cow;

use itertools::Itertools;
use serde_json::{Map, Value};

use super::no_scramble;
use crate::notation::ParseError;
use crate::read::events::WantedPuzzle;

type Scrambles = Vec<Result<String, ParseError>>;

/// The scrambles in their order, unless the text is no such backup.
pub(super) fn scrambles(text: &str, wanted: WantedPuzzle) -> Option<Scrambles> {
    let text = text.trim_start();
    if !text.starts_with(['{', '['])
        || !text.contains("\"session") && !text.contains("\"scramble\"")
    {
        return None;
    }
    let (backup, mut found) = match serde_json::from_str::<Value>(text) {
        Ok(backup) => (backup, Vec::new()),
        Err(cause) => {
            return Some(vec![Err(ParseError::new(
                0..0,
                format!("this backup is damaged: {cause}"),
            ))]);
        }
    };
    let mut add = |scramble: &Value, event: Option<&str>| {
        let admitted = event.map_or(Ok(()), |event| wanted.admit(event, "solve", 0..0));
        let scramble = scramble.as_str().filter(|scramble| !scramble.trim().is_empty());
        found.push(
            admitted.and_then(|()| scramble.map(str::to_owned).ok_or_else(|| no_scramble(0..0))),
        );
    };
    match backup.as_object().filter(|backup| backup.keys().any(|key| session_number(key).is_some()))
    {
        Some(backup) => cstimer(backup, &mut add),
        None => search(&backup, None, &mut add),
    }
    Some(found)
}

fn session_number(key: &str) -> Option<u32> {
    key.strip_prefix("session")?.parse().ok()
}

/// csTimer keeps some of its values as JSON within a string.
fn opened(value: &Value) -> Cow<'_, Value> {
    value
        .as_str()
        .and_then(|text| serde_json::from_str(text).ok())
        .map_or(Cow::Borrowed(value), Cow::Owned)
}

/// A solve is `[times, scramble, comment, date]`, and each session has a kind of scramble.
fn cstimer(backup: &Map<String, Value>, add: &mut impl FnMut(&Value, Option<&str>)) {
    let properties = opened(backup.get("properties").unwrap_or(&Value::Null));
    let settings = opened(&properties["sessionData"]);
    let sessions = backup.iter().filter_map(|(key, solves)| Some((session_number(key)?, solves)));
    for (number, solves) in sessions.sorted_by_cached_key(|&(number, _)| number) {
        let own = &settings[number.to_string()];
        let event = own["opt"]["scrType"].as_str().or(own["scr"].as_str());
        // The kind is left out where it is the default.
        let event = event.or(own.is_object().then_some("333"));
        opened(solves).as_array().into_iter().flatten().for_each(|solve| add(&solve[1], event));
    }
}

fn search<'a>(
    value: &'a Value,
    event: Option<&'a str>,
    add: &mut impl FnMut(&Value, Option<&str>),
) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| search(item, event, add)),
        Value::Object(fields) => {
            let own = ["cube_type", "scrambler", "puzzle", "event"]
                .iter()
                .find_map(|&key| value[key].as_str());
            match fields.get("scramble") {
                Some(scramble) => add(scramble, own.or(event)),
                None => fields.values().for_each(|field| search(field, own.or(event), add)),
            }
        }
        _ => {}
    }
}
