//! Rows of numbers as text, at the speed of a pipe.
//!
//! A row is built from right to left. Each number is stored as 16 bytes with its leading zeros turned
//! to spaces, and the number before it overwrites those that are not wanted.

/// The four digits of each number below 10,000, first digit in the lowest byte.
static QUADS: [u32; 10_000] = {
    let mut quads = [0; 10_000];
    let mut n = 0;
    while n < 10_000 {
        quads[n as usize] = (n / 1000) | (n / 100 % 10) << 8 | (n / 10 % 10) << 16 | (n % 10) << 24;
        n += 1;
    }
    quads
};

/// How the cells of a row are set out.
pub(super) struct RowStyle {
    pub(super) separator: &'static str,
    /// Shorter cells are padded on the left.
    pub(super) width: usize,
    /// What stands for 0, if that is a blank.
    pub(super) blank: Option<&'static str>,
}

impl RowStyle {
    /// The text of `row`, which is left somewhere in `buffer`.
    pub(super) fn render<'a>(&self, row: &[i64], buffer: &'a mut Vec<u8>) -> &'a [u8] {
        const WIDEST: usize = 20;
        let gap = self.separator.len();
        buffer.resize((row.len() + 1) * (WIDEST + gap), b' ');
        let (text, mut separator) = (&mut buffer[..], [b' '; 4]);
        separator[4 - gap..].copy_from_slice(self.separator.as_bytes());
        let quick =
            if self.width > 16 { 0..0 } else { self.blank.map_or(0, |_| 1)..10_i64.pow(16) };
        let mut end = text.len();
        for &number in row.iter().rev() {
            let length = if quick.contains(&number) {
                put_digits(number as u64, &mut text[end - 16..end])
            } else {
                self.put_other(number, &mut text[end - WIDEST..end])
            };
            end -= length.max(self.width);
            text[end - 4..end].copy_from_slice(&separator);
            end -= gap;
        }
        &text[end + gap..]
    }

    /// Fills `field` with a blank, a negative or a long number, flush right. Gives its length.
    fn put_other(&self, number: i64, field: &mut [u8]) -> usize {
        let mut digits = itoa::Buffer::new();
        let word = self.blank.filter(|_| number == 0).unwrap_or_else(|| digits.format(number));
        let (padding, rest) = field.split_at_mut(field.len() - word.len());
        padding.fill(b' ');
        rest.copy_from_slice(word.as_bytes());
        word.len()
    }
}

/// Fills 16 bytes with `number`, flush right. Gives the number of its digits.
#[inline(always)]
fn put_digits(number: u64, field: &mut [u8]) -> usize {
    const SPACES: u64 = u64::from_ne_bytes([b' '; 8]);
    /// Turns a space into the digit 0.
    const INK: u64 = u64::from_ne_bytes([b'0' - b' '; 8]);
    let octet = |n: u32| {
        u64::from(QUADS[n as usize / 10_000]) | u64::from(QUADS[n as usize % 10_000]) << 32
    };
    let leading = |digits: u64| {
        let zeros = (digits | 1 << 56).trailing_zeros() / 8;
        (digits | SPACES | INK << (8 * zeros), 8 - zeros as usize)
    };
    let (high, low, length) = if number < 100_000_000 {
        let (low, length) = leading(octet(number as u32));
        (SPACES, low, length)
    } else {
        let (high, length) = leading(octet((number / 100_000_000) as u32));
        (high, octet((number % 100_000_000) as u32) | SPACES | INK, 8 + length)
    };
    field[..8].copy_from_slice(&high.to_le_bytes());
    field[8..].copy_from_slice(&low.to_le_bytes());
    length
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;

    #[test]
    fn rows_read_as_the_standard_library_prints_them() {
        let near_powers = iproduct!(0..19, [-1, 0, 7], [1, -1]);
        let mut row = near_powers.map(|(e, d, sign)| sign * (10_i64.pow(e) + d)).collect_vec();
        row.extend([i64::MIN, i64::MAX, 1_234_567_890_123_456]);
        for (separator, width) in iproduct!([" ", ",", " & "], [0, 3, 9, 16, 20]) {
            let style = RowStyle { separator, width, blank: None };
            let expected = row.iter().map(|number| format!("{number:width$}")).join(separator);
            assert_eq!(str::from_utf8(style.render(&row, &mut Vec::new())), Ok(&expected[..]));
        }
    }
}
