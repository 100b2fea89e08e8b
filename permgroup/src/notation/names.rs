//! Names of groups, such as `S_4`, `PSL(2,7)` and `C2^3 x A5`.

use std::ops::Range;

use itertools::Itertools;

use super::cycles::{IDENTITIES, WRAPPERS};
use super::{MAX_POINTS, MOST_IMAGES, ParseError, Reading, families};
use crate::group::numbers::is_prime;
use crate::{Group, Perm};

const TIMES: [char; 5] = ['x', 'X', '×', '*', '⨯'];
const KNOWN: &str =
    "names look like S4, A5, C12, D4, Q8, V4, M11, PSL(2,7), pancake:5, cube or C2 x S3";

/// The text without comments, and where it starts.
fn content(text: &str) -> (&str, usize) {
    let mut start = 0;
    loop {
        let rest = text[start..].trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        start = text.len() - rest.len();
        if !rest.starts_with('#') && !rest.starts_with("//") {
            let comment = [rest.find('#'), rest.find("//")].into_iter().flatten().min();
            let is_last = |&at: &usize| {
                rest[at..]
                    .lines()
                    .all(|line| line.trim().is_empty() || line.trim().starts_with(['#', '/']))
            };
            return (rest[..comment.filter(is_last).unwrap_or(rest.len())].trim_end(), start);
        }
        start += rest.find(['\n', '\r']).unwrap_or(rest.len());
    }
}

pub(super) fn is_name(text: &str) -> bool {
    let (text, _) = content(text);
    let word = &text[..text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len())];
    let rest = text[word.len()..].trim_start();
    let after_colon = rest.strip_prefix(':').map(str::trim_start);
    text.starts_with(char::is_alphabetic)
        && !text.contains(['=', '['])
        && !IDENTITIES.iter().chain(&WRAPPERS).chain(&["gap"]).contains(&word)
        && !after_colon.is_some_and(|rest| rest.starts_with('('))
}

/// A direct product acts on its factors' points, one factor after another.
pub(super) fn read(text: &str) -> Result<Reading, ParseError> {
    let (name, mut start) = content(text);
    let (mut factors, mut notes) = (Vec::new(), Vec::new());
    let (mut degree, mut count) = (0, 0);
    for part in name.split_inclusive(TIMES) {
        let factor = part.strip_suffix(TIMES).unwrap_or(part);
        let span = start..start + factor.len();
        start += part.len();
        let (group, power) = read_factor(factor, &span, &mut notes)?;
        degree = group.degree().saturating_mul(power).saturating_add(degree);
        count = group.generators().len().saturating_mul(power).saturating_add(count);
        if degree > MAX_POINTS || count.saturating_mul(degree) > MOST_IMAGES {
            return Err(too_large(&span));
        }
        factors.extend(std::iter::repeat_n(group, power));
    }
    if name.ends_with(TIMES) {
        return Err(ParseError::new("expected another factor", start..start));
    }

    let (mut generators, mut offset) = (Vec::new(), 0);
    for factor in &factors {
        let points = (offset..offset + factor.degree()).collect_vec();
        generators.extend(factor.generators().iter().map(|perm| perm.spread(&points, degree)));
        offset += factor.degree();
    }
    let mut reading = Reading::plain(Group::on(degree, generators));
    if name.eq_ignore_ascii_case("cube") {
        reading.letters = families::CUBE_FACES.map(String::from).into();
    }
    Ok(Reading { name: Some(name.into()), notes, ..reading })
}

fn too_large(span: &Range<usize>) -> ParseError {
    let limits = format!("{MAX_POINTS} points, and {MOST_IMAGES} images over all generators");
    ParseError::new(format!("this group is past the limit of {limits}"), span.clone())
}

/// A group with a family's name, and the power to which it is raised.
fn read_factor(
    text: &str,
    span: &Range<usize>,
    notes: &mut Vec<String>,
) -> Result<(Group, usize), ParseError> {
    let fault = |message: &str| ParseError::new(message, span.clone());
    let unknown = || fault(&format!("no group is called '{:.40}'; {KNOWN}", text.trim()));
    if text.trim_start().starts_with('(') || text.matches('(').count() != text.matches(')').count()
    {
        return Err(fault("write each factor of a product by itself, as in C2^2 x S3"));
    }
    let plain = plain_spelling(text);
    let (plain, power) = plain.split_once('^').unwrap_or((&plain, "1"));
    let number = |digits: &str| match digits.trim() {
        digits if digits.is_empty() || !digits.bytes().all(|b| b.is_ascii_digit()) => {
            Err(unknown())
        }
        digits => digits.parse().ok().filter(|&n| n <= MAX_POINTS).ok_or_else(|| too_large(span)),
    };
    let plain = plain.trim();
    let (family, rest) =
        plain.split_at(plain.find(|c: char| !c.is_alphabetic()).unwrap_or(plain.len()));
    let rest = if family == "z" { rest.trim_end_matches('z') } else { rest };
    let numbers: Vec<usize> = rest.split_whitespace().map(number).try_collect()?;

    let (degree, generators): (usize, Vec<Perm>) =
        match (family.trim_end_matches("group"), &numbers[..]) {
            (_, [0]) => return Err(fault("a group's number must be at least 1")),
            ("s" | "sym" | "symmetric", &[n]) => (n, families::symmetric(n)),
            ("a" | "alt" | "alternating", &[n]) => (n, families::alternating(n)),
            ("c" | "z" | "cyclic", &[n]) => (n, families::cyclic(n)),
            ("dihedral", [_]) if family.ends_with("group") => {
                return Err(fault("programs disagree on DihedralGroup(n): write Dn, of order 2n"));
            }
            ("d" | "dih" | "dihedral", &[n]) => {
                if n >= 6 && n % 2 == 0 {
                    notes.push(format!("D{n} is the {n}-gon's group, of order {}", 2 * n));
                }
                (n, families::dihedral(n))
            }
            ("q" | "quaternion", &[n]) if n >= 8 && n % 4 == 0 => (n, families::quaternion(n)),
            ("q" | "quaternion", [_]) => {
                return Err(fault("a quaternion group has order 8, 12, 16, ..."));
            }
            ("v" | "k" | "klein", [4]) | ("v" | "klein", []) => {
                (4, families::parsed(&["(1,2)(3,4)", "(1,3)(2,4)"]))
            }
            ("m" | "mathieu", &[n]) => {
                let only = || fault("the Mathieu groups are M11, M12, M22, M23 and M24");
                (n, families::mathieu(n).ok_or_else(only)?)
            }
            ("psl" | "l", &[2, p]) if is_prime(p) => (p + 1, families::projective_line(p)),
            ("psl", _) => {
                return Err(fault("PSL(2,p) needs a prime p; give other groups by generators"));
            }
            ("pancake" | "pancakes", &[n]) if n > MOST_IMAGES / n => return Err(too_large(span)),
            ("pancake" | "pancakes", &[n]) => (n, families::pancake(n)),
            ("cube", []) => (48, families::cube()),
            ("trivial", []) => (1, Vec::new()),
            _ => return Err(unknown()),
        };
    Ok((Group::on(degree, generators), number(power)?))
}

/// Lower case, with plain digits, and spaces for all that may stand between a name and its numbers.
fn plain_spelling(text: &str) -> String {
    let mut plain = String::new();
    for c in text.to_lowercase().chars() {
        let digit =
            |digits: &str| digits.chars().position(|digit| digit == c).map(|at| at.to_string());
        if let Some(digit) = digit("₀₁₂₃₄₅₆₇₈₉") {
            plain += &digit;
        } else if let Some(digit) = digit("⁰¹²³⁴⁵⁶⁷⁸⁹") {
            plain += if plain.contains('^') { "" } else { "^" };
            plain += &digit;
        } else {
            plain.push(match c {
                '_' | ':' | '(' | ')' | '{' | '}' | ',' | '/' | ';' | '"' => ' ',
                'ℤ' => 'z',
                _ => c,
            });
        }
    }
    plain
}
