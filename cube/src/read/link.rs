//! Links to Twizzle and alg.cubing.net, which carry their moves in the query. Nothing is fetched.

use super::{Note, Reading, span_in};
use crate::model::Moves;
use crate::notation::{ParseError, is_blank};

/// What alg.cubing.net writes in place of some characters.
const STAND_INS: [(&[u8], u8); 5] =
    [(b"_", b' '), (b"-", b'\''), (b"&#45;", b'-'), (b"&#95;", b'_'), (b"&#2b;", b'+')];

/// The cube after a link's setup and then its alg, or `None` if the text is no link.
pub(super) fn read(text: &str) -> Option<Result<Reading, ParseError>> {
    let link = text.trim_matches(is_blank);
    let address = link.strip_prefix("https://").or_else(|| link.strip_prefix("http://"));
    let host = address.unwrap_or(link).split(['/', '?']).next()?;
    let is_on =
        |site| host.strip_suffix(site).is_some_and(|sub| sub.is_empty() || sub.ends_with('.'));
    if is_on("twizzle.net") || is_on("cubing.net") {
        return Some(read_query(text, link, is_on("alg.cubing.net")));
    }
    let message = "only links to Twizzle and alg.cubing.net can be read";
    address.map(|_| Err(ParseError::new(span_in(text, host), message)))
}

fn read_query(text: &str, link: &str, has_stand_ins: bool) -> Result<Reading, ParseError> {
    let error = |part, message: &str| ParseError::new(span_in(text, part), message);
    if let Some((_, more)) = link.split_once(['\n', '\r']) {
        return Err(error(more, "more text follows the link"));
    }
    let query = link.split_once('?').map_or("", |(_, query)| query);
    let (mut setup, mut alg) = (None, None);
    for (key, value) in fields(query) {
        let slot = match key.trim_start_matches("amp;") {
            "setup" | "setup-alg" | "experimental-setup-alg" => &mut setup,
            "alg" => &mut alg,
            "puzzle" | "puzzle-description" if !matches!(value, "3x3x3" | "") => {
                return Err(error(value, "this link is for another puzzle than the 3x3x3"));
            }
            _ => continue,
        };
        let start = span_in(text, value).start;
        let moves = moves_in(value, has_stand_ins).map_err(|e| e.relocated(|at| start + at))?;
        if slot.replace(moves).is_some() {
            return Err(error(key, "the link has this field twice"));
        }
    }
    if setup.is_none() && alg.is_none() {
        return Err(error(link, "this link has neither a setup nor an alg"));
    }
    let has_both = setup.is_some() && alg.is_some();
    let mut reading = Reading::of_moves(setup.iter().chain(&alg).collect(), None);
    reading.notes.extend((has_both && reading.cube.is_solved()).then_some(Note::LinkSolves));
    Ok(reading)
}

fn fields(query: &str) -> impl Iterator<Item = (&str, &str)> {
    let before_fragment = query.split('#').next().unwrap_or_default();
    before_fragment.split('&').filter_map(|field| field.split_once('='))
}

/// Reads one field. Each decoded byte remembers its place, so that errors point into the link.
fn moves_in(value: &str, has_stand_ins: bool) -> Result<Moves, ParseError> {
    let (mut bytes, mut places) = decode(value.as_bytes(), |rest| match rest {
        [b'+', ..] => Some((1, b' ')),
        [b'%', high, low, ..] => {
            let [high, low] = [high, low].map(|&digit| char::from(digit).to_digit(16));
            Some((3, (16 * high? + low?) as u8))
        }
        _ => None,
    });
    if has_stand_ins {
        let (plain, inner) = decode(&bytes, |rest| {
            let found = STAND_INS.iter().find(|(stand_in, _)| rest.starts_with(stand_in));
            found.map(|&(stand_in, byte)| (stand_in.len(), byte))
        });
        (bytes, places) = (plain, inner.into_iter().map(|at| places[at]).collect());
    }
    let moves = match str::from_utf8(&bytes) {
        Ok(plain) => plain.parse(),
        Err(cause) => {
            let at = cause.valid_up_to();
            Err(ParseError::new(at..at + 1, "this escape is not UTF-8"))
        }
    };
    moves.map_err(|error| error.relocated(|at| value.floor_char_boundary(places[at])))
}

/// Replaces each escape, which `escape` gives the length and meaning of. Also gives where each
/// byte of the result, and its end, came from.
fn decode(source: &[u8], escape: impl Fn(&[u8]) -> Option<(usize, u8)>) -> (Vec<u8>, Vec<usize>) {
    let (mut bytes, mut places, mut at) = (Vec::new(), vec![0], 0);
    while at < source.len() {
        let (len, byte) = escape(&source[at..]).unwrap_or((1, source[at]));
        at += len;
        bytes.push(byte);
        places.push(at);
    }
    (bytes, places)
}
