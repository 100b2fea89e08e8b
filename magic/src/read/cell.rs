//! What one cell's text means.

/// The meaning of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Number(i64),
    Empty,
    /// A mark that stands for a blank.
    Blank,
    /// A number that is not whole.
    Fraction,
    /// A number past 64 bits.
    Huge,
    Word,
}

const BLANKS: [&str; 16] = [
    ".", "?", "x", "×", "*", "·", "□", "-", "–", "—", "na", "nan", "null", "none", "<na>", "\\cdot",
];

/// The cell without spaces, quotes or emphasis round it.
pub(super) fn bare(mut text: &str) -> &str {
    const WRAPPERS: [(&str, &str); 12] = [
        ("\"", "\""),
        ("'", "'"),
        ("“", "”"),
        ("**", "**"),
        ("`", "`"),
        ("$", "$"),
        ("{", "}"),
        ("\\textbf{", "}"),
        ("\\mathbf{", "}"),
        ("=\"", "\""),
        ("np.int64(", ")"),
        ("'", ""),
    ];
    loop {
        text = text.trim();
        if text.starts_with(|c: char| c.is_ascii_digit()) {
            return text;
        }
        match WRAPPERS.iter().find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close))
        {
            Some(inner) => text = inner,
            None => return text,
        }
    }
}

impl Cell {
    /// Reads text that is already [`bare`].
    pub(super) fn of(text: &str) -> Self {
        if let Ok(number) = text.parse() {
            Self::Number(number)
        } else if text.is_empty() {
            Self::Empty
        } else if text.bytes().all(|b| b == b'_')
            || BLANKS.iter().any(|mark| mark.eq_ignore_ascii_case(text))
        {
            Self::Blank
        } else {
            decimal(&text.chars().map(narrow).collect::<String>()).unwrap_or(Self::Word)
        }
    }

    /// Whether it belongs in a grid rather than in a title or a label.
    pub(super) fn is_datum(self) -> bool {
        !matches!(self, Self::Word | Self::Empty)
    }
}

/// The plain form of a full-width character, such as East Asian keyboards type.
fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - u32::from('！')) as u8 + b'!'),
        _ => c,
    }
}

/// Reads `−8`, `8.0`, `8,0`, `1,024` or `1.6e+01` exactly, without floating point.
fn decimal(text: &str) -> Option<Cell> {
    let (negative, text) = match text.strip_prefix(['-', '−', '–', '‐', '‑']) {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    };
    let (mantissa, exponent) = match text.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, exponent.parse::<i16>().ok()?),
        None => (text, 0),
    };
    let (whole, fraction) = match mantissa.split_once('.') {
        Some(parts) => parts,
        None if has_thousands(mantissa) => (mantissa, ""),
        None => mantissa.split_once(',').unwrap_or((mantissa, "")),
    };
    let whole = if has_thousands(whole) { whole.replace(',', "") } else { whole.to_owned() };
    let digits = whole + fraction;
    if digits.is_empty() || !digits.bytes().all(|b| b.is_ascii_digit()) {
        return None;
    }
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Some(Cell::Number(0));
    }
    let power =
        i64::from(exponent) + (digits.len() - significant.len()) as i64 - fraction.len() as i64;
    let Ok(power) = u32::try_from(power) else { return Some(Cell::Fraction) };
    let number = || {
        let size = significant.parse::<i128>().ok()?.checked_mul(10_i128.checked_pow(power)?)?;
        i64::try_from(if negative { -size } else { size }).ok()
    };
    Some(number().map_or(Cell::Huge, Cell::Number))
}

/// Whether commas cut the digits into threes. As cells are whole, `1,024` cannot mean a fraction.
fn has_thousands(digits: &str) -> bool {
    digits.split_once(',').is_some_and(|(first, rest)| {
        (1..=3).contains(&first.len()) && rest.split(',').all(|group| group.len() == 3)
    })
}

#[cfg(test)]
mod tests {
    use super::Cell::*;
    use super::*;

    #[test]
    fn numbers_are_read_exactly() {
        for (text, expected) in [
            ("\"−8\"", Number(-8)),
            ("8.", Number(8)),
            ("－１６", Number(-16)),
            ("8,00", Number(8)),
            ("1,024.0", Number(1024)),
            ("9.007199254740993e+15", Number(9_007_199_254_740_993)),
            ("\\textbf{16}", Number(16)),
            ("8.5", Fraction),
            ("1e19", Huge),
            ("1O", Word),
            ("...", Word),
            ("__", Blank),
        ] {
            assert_eq!(Cell::of(bare(text)), expected, "{text}");
        }
    }
}
