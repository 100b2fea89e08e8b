//! Where a square comes from: a file, stdin, or the argument itself.

use std::path::Path;
use std::str::FromStr;

use magic::{ParseError, Partial, Square};

use crate::shell::{Failure, Input, Result, read_bytes};

pub(super) fn read_square(source: Option<&Path>) -> Result<Square> {
    read(source, |square| square)
}

pub(super) fn read_partial(source: Option<&Path>) -> Result<Partial> {
    read(source, Partial::new)
}

fn read<T: FromStr<Err = ParseError>>(source: Option<&Path>, wrap: fn(Square) -> T) -> Result<T> {
    if let Some(text) = source.filter(|path| !path.exists()).and_then(Path::to_str)
        && text.matches([' ', ',', ';', '\t', '\n']).count() >= 3
        && (text.contains(['[', '&', '\n'])
            || !text.contains(|c: char| c.is_alphabetic() && !"xX".contains(c)))
    {
        return parse(&Input::literal(text));
    }
    let bytes = read_bytes(source, Input::LIMIT)?;
    if bytes.starts_with(b"\x93NUMPY") {
        return Square::from_npy(&bytes).map(wrap).map_err(Failure::input);
    }
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(
            Failure::input("this is a workbook or an archive").help("save the sheet as CSV")
        );
    }
    parse(&Input::decode(source, bytes))
}

pub(super) fn parse<T: FromStr<Err = ParseError>>(input: &Input) -> Result<T> {
    input.text().parse().map_err(|error: ParseError| {
        let mut failure = Failure::input(&error);
        if error.is_blank() {
            failure = failure.help("`coset magic complete` fills in blanks");
        }
        match error.span() {
            Some(span) => failure.at(input, span),
            None => failure,
        }
    })
}
