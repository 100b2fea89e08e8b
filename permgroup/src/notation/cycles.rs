//! Permutations as cycles or lists of images, alone or in a list as GAP, Sage and books print them.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{MAX_POINTS, Origin, ParseError, Reading, check_size, letters};
use crate::{Group, Perm};

const BRACKETS: [(char, char); 7] = [
    ('(', ')'),
    ('[', ']'),
    ('{', '}'),
    ('<', '>'),
    ('⟨', '⟩'),
    ('〈', '〉'),
    ('\u{2329}', '\u{232a}'),
];
const DEEPEST: usize = 16;
pub(super) const IDENTITIES: [&str; 3] = ["e", "id", "Id"];
/// What GAP and Sage write round a list.
pub(super) const WRAPPERS: [&str; 4] =
    ["Group", "PermutationGroup", "GroupWithGenerators", "PermList"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Expect {
    One,
    List,
}

/// The numbers between one pair of brackets, as spans of the text.
type Numbers = Vec<Range<usize>>;

enum Written {
    Cycles(Vec<Numbers>),
    Images(Numbers),
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    expect: Expect,
    /// Each permutation, with where it starts and the name that it was given.
    perms: Vec<(Written, usize, Option<&'a str>)>,
    notes: Vec<String>,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !keep(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    fn eat(&mut self, token: &str) -> bool {
        let found = self.rest().starts_with(token);
        self.at += if found { token.len() } else { 0 };
        found
    }

    /// Skips spaces, quotes, comments and prompts, and says whether a line ended among them.
    fn skip(&mut self) -> bool {
        let mut line_ended = false;
        loop {
            let is_blank = |c: char| c.is_whitespace() || "\"'“”‘’`$\u{feff}\u{200b}".contains(c);
            line_ended |= self.take_while(is_blank).contains(['\n', '\r']);
            if self.eat("#") || self.eat("//") {
                self.take_while(|c| c != '\n' && c != '\r');
            } else if !["\\\n", "\\,", "\\ ", "gap>", "sage:"].iter().any(|token| self.eat(token)) {
                return line_ended;
            }
        }
    }

    fn unexpected(&self, wanted: &str) -> ParseError {
        let Some(found) = self.rest().chars().next() else {
            return ParseError::new(
                format!("expected {wanted}, but the text ends"),
                self.at..self.at,
            );
        };
        let span = self.at..self.at + found.len_utf8();
        ParseError::new(format!("expected {wanted}, but found {found:?}"), span)
    }

    /// Whether the bracket here holds numbers or nothing, and not a further list.
    fn opens_numbers(&mut self, open: &str) -> bool {
        let start = self.at;
        let opens = self.eat(open) && {
            self.skip();
            !self.rest().starts_with(['(', '[']) && (open == "(" || !self.rest().starts_with(']'))
        };
        self.at = start;
        opens
    }

    fn numbers(&mut self, close: &str) -> Result<Numbers, ParseError> {
        let open = self.at..self.at + 1;
        self.at += 1;
        let mut numbers = Vec::new();
        loop {
            self.skip();
            if !numbers.is_empty() && self.eat(",") {
                self.skip();
            }
            let start = self.at;
            if !self.take_while(|c| c.is_ascii_digit()).is_empty() {
                numbers.push(start..self.at);
            } else if self.eat(close) {
                return Ok(numbers);
            } else if self.rest().is_empty() {
                return Err(ParseError::new(
                    format!("this bracket has no closing '{close}'"),
                    open,
                ));
            } else {
                return Err(self.unexpected(&format!("a point's number or '{close}'")));
            }
        }
    }

    fn indent_at(&self, at: usize) -> usize {
        let line = &self.text[self.text[..at].rfind(['\n', '\r']).map_or(0, |end| end + 1)..];
        line.len() - line.trim_start_matches([' ', '\t']).len()
    }

    /// Cycles side by side. Outside all brackets, a line's end also ends them, unless the next
    /// line is indented further.
    fn cycles(&mut self, in_brackets: bool) -> Result<Written, ParseError> {
        let (start, mut indent) = (self.at, None);
        let mut cycles = vec![self.numbers(")")?];
        loop {
            let line_ended = self.skip();
            if ["*", "·"].iter().any(|times| self.eat(times)) {
                self.skip();
                if !self.opens_numbers("(") {
                    return Err(self.unexpected("a cycle"));
                }
            } else if !self.opens_numbers("(") {
                return Ok(Written::Cycles(cycles));
            } else if line_ended && !in_brackets && self.expect == Expect::List {
                if self.indent_at(self.at) <= *indent.get_or_insert_with(|| self.indent_at(start)) {
                    return Ok(Written::Cycles(cycles));
                }
                self.notes.push("an indented line was read as going on from the line above".into());
            }
            cycles.push(self.numbers(")")?);
        }
    }

    /// Permutations, until the bracket `close` or the end of the text.
    fn list(&mut self, close: Option<char>, depth: usize) -> Result<(), ParseError> {
        let mut name = None;
        loop {
            self.skip();
            let start = self.at;
            let Some(next) = self.rest().chars().next() else {
                return close.map_or(Ok(()), |close| Err(self.unexpected(&format!("'{close}'"))));
            };
            if Some(next) == close {
                self.at += next.len_utf8();
                return Ok(());
            } else if self.eat(",") || self.eat(";") {
            } else if self.opens_numbers("(") {
                let cycles = self.cycles(close.is_some())?;
                self.perms.push((cycles, start, name.take()));
            } else if self.opens_numbers("[") {
                let images = Written::Images(self.numbers("]")?);
                self.perms.push((images, start, name.take()));
            } else if let Some(&(open, close)) = BRACKETS.iter().find(|(open, _)| *open == next) {
                if depth == DEEPEST {
                    return Err(self.unexpected(&format!("at most {DEEPEST} nested brackets")));
                }
                self.at += open.len_utf8();
                self.list(Some(close), depth + 1)?;
            } else if next.is_alphabetic() {
                name = self.word(start, name)?;
            } else {
                return Err(self.unexpected("a cycle such as (1,2,3) or a list such as [2,3,1]"));
            }
        }
    }

    /// A name that is being given to something, a function that makes a group, or the identity.
    fn word(&mut self, start: usize, name: Option<&'a str>) -> Result<Option<&'a str>, ParseError> {
        let word = self.take_while(|c| c.is_alphanumeric() || c == '_');
        let span = start..self.at;
        self.skip();
        if self.eat(":=") || self.eat("=") || self.eat(":") {
            self.skip();
            let is_perm = self.opens_numbers("(")
                || self.opens_numbers("[")
                || IDENTITIES.iter().any(|name| self.rest().starts_with(name));
            return Ok(Some(word).filter(|_| is_perm));
        }
        match word {
            _ if IDENTITIES.contains(&word) => {
                self.perms.push((Written::Cycles(Vec::new()), start, name))
            }
            _ if WRAPPERS.contains(&word) && self.rest().starts_with('(') => {}
            _ => {
                let word: String = word.chars().take(40).collect();
                return Err(ParseError::new(
                    format!("expected a permutation, but found '{word}'"),
                    span,
                ));
            }
        }
        Ok(None)
    }

    /// Splits `(123)` into its digits, unless a cycle beside it shows that numbers are separated.
    fn split_digits(&mut self) {
        let is_separated = |cycles: &[Numbers]| cycles.iter().any(|cycle| cycle.len() > 1);
        let any_separated = (self.perms.iter()).any(
            |(written, ..)| matches!(written, Written::Cycles(cycles) if is_separated(cycles)),
        );
        for (written, ..) in &mut self.perms {
            let Written::Cycles(cycles) = written else { continue };
            let separated = is_separated(cycles);
            for cycle in cycles.iter_mut().filter(|cycle| cycle.len() == 1 && cycle[0].len() > 1) {
                let digits = &self.text[cycle[0].clone()];
                // A 0 would shift the points of every other generator.
                if separated || (any_separated && digits.contains('0')) {
                    self.notes.push(format!("({digits}) was read as one fixed point"));
                } else {
                    let points = digits.chars().take(10).join(",");
                    self.notes.push(format!("({digits}) was read as the cycle ({points})"));
                    *cycle = cycle[0].clone().map(|at| at..at + 1).collect();
                }
            }
        }
    }
}

pub(super) fn read(text: &str, origin: Origin, expect: Expect) -> Result<Reading, ParseError> {
    let mut scanner = Scanner { text, at: 0, expect, perms: Vec::new(), notes: Vec::new() };
    scanner.list(None, 0)?;
    match (expect, &scanner.perms[..]) {
        (Expect::One, [_, (_, start, _), ..]) => {
            return Err(ParseError::new(
                "expected one permutation, but here is another",
                *start..*start,
            ));
        }
        (Expect::List, []) if text.contains(['[', '<', '⟨', '{']) => {}
        (_, []) => return Err(scanner.unexpected("a permutation, such as (1,2,3)")),
        _ => {}
    }
    scanner.split_digits();
    let Scanner { perms, notes, .. } = scanner;

    let has_zero =
        |numbers: &Numbers| numbers.iter().any(|span| text[span.clone()].parse() == Ok(0));
    let from_zero = perms.iter().any(|(written, ..)| match written {
        Written::Cycles(cycles) => cycles.iter().any(has_zero),
        Written::Images(images) => has_zero(images),
    });
    let origin = if from_zero { Origin::Zero } else { origin };
    let (mut generators, mut degree) = (Vec::new(), 0);
    for (written, start, _) in &perms {
        let perm = match written {
            Written::Cycles(cycles) => {
                let cycles = cycles.iter().map(|cycle| points(text, cycle, origin, "point"));
                Perm::from_cycles(cycles.collect::<Result<Vec<_>, _>>()?)
                    .expect("points were checked")
            }
            // A list of images holds every point, so it shows its own origin.
            Written::Images(images) if has_zero(images) => from_images(text, images, Origin::Zero)?,
            Written::Images(images) if !from_zero => from_images(text, images, Origin::One)?,
            Written::Images(images) => from_images(text, images, origin)?,
        };
        degree = degree.max(perm.degree());
        generators.push(perm);
        check_size(generators.len(), degree)
            .map_err(|fault| ParseError::new(fault, *start..*start))?;
    }

    let mut reading = Reading { origin, ..Reading::plain(Group::new(generators)) };
    reading.notes = notes.into_iter().unique().take(3).collect();
    reading.letters = lettered(perms.iter().map(|&(.., name)| name).collect());
    Ok(reading)
}

/// Each generator's own name, or else a letter that no other has.
fn lettered(mut names: Vec<Option<&str>>) -> Vec<String> {
    // In `H = (1,2), (3,4)` it is the list that has a name.
    if let [Some(first), rest @ ..] = &names[..]
        && !rest.is_empty()
        && rest.iter().all(Option::is_none)
        && !matches!(first.as_bytes(), [b'a'..=b'z'])
    {
        names[0] = None;
    }
    let mut taken = FxHashSet::default();
    names.iter_mut().for_each(|name| *name = name.filter(|&name| taken.insert(name)));
    let mut spare = letters(names.len()).into_iter().filter(|letter| !taken.contains(&**letter));
    names.iter().flat_map(|name| name.map(String::from).or_else(|| spare.next())).collect()
}

/// Points counted from 0, all different and within the limit.
fn points(
    text: &str,
    numbers: &Numbers,
    origin: Origin,
    noun: &str,
) -> Result<Vec<usize>, ParseError> {
    let mut seen = FxHashSet::with_capacity_and_hasher(numbers.len(), Default::default());
    let point = |span: &Range<usize>| {
        let digits = &text[span.clone()];
        let point = digits.parse::<usize>().map(|number| number - origin.number(0));
        let fault = match point {
            Ok(point) if point < MAX_POINTS && seen.insert(point) => return Ok(point),
            Ok(point) if point < MAX_POINTS => "appears twice".into(),
            _ => format!("is past the limit of {MAX_POINTS} points"),
        };
        Err(ParseError::new(format!("{noun} {digits:.40} {fault}"), span.clone()))
    };
    numbers.iter().map(point).collect()
}

fn from_images(text: &str, numbers: &Numbers, origin: Origin) -> Result<Perm, ParseError> {
    let images = points(text, numbers, origin, "image")?;
    let count = images.len();
    if let Some(at) = images.iter().position(|&image| image >= count) {
        let [image, first, last] = [images[at], 0, count - 1].map(|point| origin.number(point));
        let message = format!("a list of {count} images must hold {first} to {last}, not {image}");
        return Err(ParseError::new(message, numbers[at].clone()));
    }
    Ok(Perm::from_fn(count, |point| images[point]))
}
