//! Ways to spoil a sample.

use std::ops::Range;

use rand::Rng;
use rand::seq::IndexedRandom;

/// What parsers give a meaning to, and what they tend to forget.
const TOKENS: &[&str] = &[
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "<",
    ">",
    "\"",
    "'",
    ",",
    ";",
    ":",
    "=",
    "^",
    "*",
    "-",
    "+",
    ".",
    "_",
    "#",
    "//",
    "/*",
    "\\",
    "%",
    "&",
    "|",
    "?",
    " ",
    "\t",
    "\n",
    "\r",
    "\r\n",
    "\0",
    "é",
    "İ",
    "’",
    "−",
    "×",
    "²",
    "٣",
    "🟥",
    "\u{a0}",
    "\u{200b}",
    "\u{feff}",
    "\u{301}",
    "w",
    "x",
    "e",
    "null",
    "()",
    "[]",
    "</script>",
];

const NUMBERS: &[&str] = &[
    "0",
    "1",
    "2",
    "3",
    "7",
    "-1",
    "00",
    "64",
    "65",
    "255",
    "256",
    "4096",
    "65536",
    "2147483648",
    "4294967296",
    "9223372036854775807",
    "-9223372036854775808",
    "18446744073709551615",
    "99999999999999999999999",
    "1e999",
    "0.5",
];

/// Mostly a sample with a few faults; sometimes pure noise.
pub(super) fn case(samples: &[Vec<u8>], rng: &mut impl Rng) -> Vec<u8> {
    let (mut bytes, faults) = match rng.random_range(0..20) {
        0 => (Vec::new(), 30),
        kind => (samples.choose(rng).unwrap().clone(), 1 + kind % 4 * (kind % 2)),
    };
    for _ in 0..faults {
        let other = samples.choose(rng).unwrap();
        let is_word = |byte: u8| byte.is_ascii_alphanumeric();
        let (place, new): (Range<usize>, Vec<u8>) = match rng.random_range(0..12) {
            0 => (part(&bytes, 1, rng), vec![rng.random()]),
            1 | 2 => (part(&bytes, 1, rng), TOKENS.choose(rng).unwrap().as_bytes().into()),
            3 | 4 => (
                run(&bytes, |byte| byte.is_ascii_digit(), rng),
                NUMBERS.choose(rng).unwrap().as_bytes().into(),
            ),
            5 | 6 => (run(&bytes, is_word, rng), other[run(other, is_word, rng)].into()),
            7 => (part(&bytes, 20, rng), Vec::new()),
            8 => (part(&bytes, 20, rng), other[part(other, 40, rng)].into()),
            9 => {
                let line = run(&bytes, |byte| byte != b'\n', rng);
                (line.clone(), vec![&bytes[line]; rng.random_range(0..3)].join(&b'\n'))
            }
            10 => {
                let piece = part(&bytes, 4, rng);
                (piece.clone(), bytes[piece].repeat(*[2, 3, 200, 5000].choose(rng).unwrap()))
            }
            _ => (part(&bytes, 0, rng).start..bytes.len(), Vec::new()),
        };
        bytes.splice(place, new);
    }
    bytes
}

/// A range of at most `most` bytes.
fn part(bytes: &[u8], most: usize, rng: &mut impl Rng) -> Range<usize> {
    let start = rng.random_range(0..=bytes.len());
    start..bytes.len().min(start + rng.random_range(0..=most))
}

/// A whole run of bytes of one kind, such as a word.
fn run(bytes: &[u8], fits: impl Fn(u8) -> bool, rng: &mut impl Rng) -> Range<usize> {
    let from = rng.random_range(0..=bytes.len());
    let inside = (from..bytes.len()).find(|&at| fits(bytes[at])).unwrap_or(from);
    let start = (0..inside).rfind(|&at| !fits(bytes[at])).map_or(0, |at| at + 1);
    start..(inside..bytes.len()).find(|&at| !fits(bytes[at])).unwrap_or(bytes.len())
}
