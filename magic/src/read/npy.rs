//! NumPy's `.npy` files: a header that is a Python dictionary, then the raw numbers.

use super::{ParseError, Problem};
use crate::Square;

impl Square {
    /// Reads a NumPy file of integers, or of floats that are whole.
    ///
    /// ```
    /// use magic::{Construction, Format, Square};
    ///
    /// let (square, mut bytes) = (Construction::new(5)?.square()?, Vec::new());
    /// Format::Npy.write(&square, &mut bytes)?;
    /// assert_eq!(Square::from_npy(&bytes), Ok(square));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_npy(bytes: &[u8]) -> Result<Self, ParseError> {
        let square = bytes.strip_prefix(b"\x93NUMPY").and_then(parse);
        square.ok_or(ParseError { problem: Problem::Npy, span: None })
    }
}

fn parse(bytes: &[u8]) -> Option<Square> {
    let (length, rest) = match bytes {
        [1, _, a, b, rest @ ..] => ([*a, *b, 0, 0], rest),
        [2 | 3, _, a, b, c, d, rest @ ..] => ([*a, *b, *c, *d], rest),
        _ => return None,
    };
    let (header, data) = rest.split_at_checked(u32::from_le_bytes(length) as usize)?;
    let header = str::from_utf8(header).ok()?.replace(' ', "");
    let between = |key, end| Some(header.split_once(key)?.1.split_once(end)?.0);
    let (rows, columns) = between("'shape':(", ")")?.trim_end_matches(',').split_once(',')?;
    let n: usize = rows.parse().ok().filter(|&n| n > 0 && rows == columns)?;
    let (endian, kind) = between("'descr':'", "'")?.split_at_checked(1)?;
    let width: usize = kind.get(1..)?.parse().ok().filter(|width| [1, 2, 4, 8].contains(width))?;
    if data.len() != n.checked_mul(n)?.checked_mul(width)? {
        return None;
    }
    let transposed = header.contains("'fortran_order':True");
    let number = |cell: usize| {
        let cell = if transposed { cell % n * n + cell / n } else { cell };
        let item = data[cell * width..][..width].iter();
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if endian == ">" { item.fold(0, append) } else { item.rev().fold(0, append) };
        let whole = |x: f64| (x.fract() == 0.0 && x.abs() < 2_f64.powi(63)).then_some(x as i64);
        match (&kind[..1], 64 - 8 * width) {
            ("u", _) => i64::try_from(bits).ok(),
            ("i", spare) => Some((bits << spare) as i64 >> spare),
            ("f", 0) => whole(f64::from_bits(bits)),
            ("f", 32) => whole(f32::from_bits(bits as u32).into()),
            _ => None,
        }
    };
    Some(Square::new(n, (0..n * n).map(number).collect::<Option<_>>()?))
}
