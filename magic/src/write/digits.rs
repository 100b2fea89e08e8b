//! Rows of numbers as text, at the speed of a pipe.
//!
//! A vector loop spells out many numbers at once, each as 16 bytes with spaces for its leading zeros.
//! The row is then put together from right to left, so that each number overwrites the spaces of the
//! next that are not wanted.

use crate::cpu::vectorised;

const SPACES: u32 = u32::from_ne_bytes([b' '; 4]);
/// Turns a space into the digit 0.
const INK: u32 = u32::from_ne_bytes([b'0' - b' '; 4]);
/// How many numbers are spelled at once.
const BATCH: usize = 128;
/// The length of the longest number.
const WIDEST: usize = 20;

/// How the cells of a row are set out.
pub(super) struct RowStyle {
    /// At most four bytes.
    pub(super) separator: &'static str,
    /// 0, or at least the length of the longest cell. Shorter cells are padded on the left.
    pub(super) width: usize,
    /// What stands for 0, if that is a blank.
    pub(super) blank: Option<&'static str>,
}

/// The text of a number, flush right. It is as wide as one store.
type Field = [u32; 4];

impl RowStyle {
    /// The bytes that [`put`](Self::put) may write over, for a row of `cells`.
    pub(super) fn room(&self, cells: usize) -> usize {
        (cells + 2) * (WIDEST + self.separator.len())
    }

    /// Writes `row` at the end of `text`, and gives where it starts.
    pub(super) fn put(&self, row: &[i64], text: &mut [u8]) -> usize {
        let start = vectorised(
            #[inline(always)]
            || self.put_row(row, text),
        );
        start + self.separator.len()
    }

    /// Writes the cells at the end of `text`, each after a separator. Gives where they start.
    #[inline(always)]
    fn put_row(&self, row: &[i64], text: &mut [u8]) -> usize {
        let (width, gap, mut separator) = (self.width, self.separator.len(), [b' '; 4]);
        separator[4 - gap..].copy_from_slice(self.separator.as_bytes());
        let (mut end, mut fields) = (text.len(), [[0; 4]; BATCH]);
        for batch in row.rchunks(BATCH) {
            let quick = self.blank.is_none() && width < 12 && spell_all(batch, &mut fields);
            let places = (0..batch.len().min(BATCH)).rev();
            if quick && width > 0 && self.separator == " " {
                // In columns, each field brings its own separator and the length does not matter.
                for at in places {
                    put_field(fields[at], &mut text[..end]);
                    end -= width + 1;
                }
                continue;
            }
            for at in places {
                let length = if quick {
                    put_field(fields[at], &mut text[..end]);
                    (batch[at] as u32).checked_ilog10().unwrap_or(0) as usize + 1
                } else {
                    self.put_any(batch[at], &mut text[end - WIDEST..end])
                };
                end -= length.max(width);
                text[end - 4..end].copy_from_slice(&separator);
                end -= gap;
            }
        }
        end
    }

    /// Fills `field` with any cell, flush right. Gives its length.
    fn put_any(&self, number: i64, field: &mut [u8]) -> usize {
        let mut digits = itoa::Buffer::new();
        let word = self.blank.filter(|_| number == 0).unwrap_or_else(|| digits.format(number));
        let (padding, rest) = field.split_at_mut(field.len() - word.len());
        padding.fill(b' ');
        rest.copy_from_slice(word.as_bytes());
        word.len()
    }
}

#[inline(always)]
fn put_field(field: Field, text: &mut [u8]) {
    let start = text.len() - size_of::<Field>();
    text[start..].copy_from_slice(field.map(u32::to_le_bytes).as_flattened());
}

/// Spells each number flush right, and says whether they all fit 32 bits, as they must.
#[inline(always)]
fn spell_all(batch: &[i64], fields: &mut [Field; BATCH]) -> bool {
    let (mut numbers, mut all_bits) = ([0; BATCH], 0);
    for (narrow, &number) in numbers.iter_mut().zip(batch) {
        (*narrow, all_bits) = (number as u32, all_bits | number);
    }
    for (field, number) in fields.iter_mut().zip(&numbers) {
        let (upper, low) = (number / 10_000, number % 10_000);
        let (high, middle) = (upper / 10_000, upper % 10_000);
        *field = [
            SPACES,
            spell(high, 0),
            spell(middle, u32::from(high != 0)),
            spell(low, u32::from(upper != 0) | 1 << 24),
        ];
    }
    all_bits >> 32 == 0
}

/// Four digits, with spaces for the zeros before the first other digit or byte of `forced`.
#[inline(always)]
fn spell(quad: u32, forced: u32) -> u32 {
    let digits = four_digits(quad);
    let start = digits | forced;
    // `x | -x` has every bit from the lowest of `x` upwards.
    digits | SPACES | (start | start.wrapping_neg()) & INK
}

/// The digits of a number below 10,000, a byte each. Both halves are divided by ten in one product.
#[inline(always)]
fn four_digits(number: u32) -> u32 {
    let hundreds = (number * 5243) >> 19;
    let pairs = hundreds | (number - 100 * hundreds) << 16;
    let tens = (pairs * 103) >> 10 & 0x000f_000f;
    tens | (pairs - 10 * tens) << 8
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
        let small = row.iter().copied().filter(|&number| number >> 32 == 0).chain(0..10_000);
        let small = small.chain((0..1 << 32).step_by(999_983)).collect_vec();
        let cases = [(&row, 0), (&row, 20), (&small, 0), (&small, 10), (&small, 11), (&small, 12)];
        for ((row, width), separator) in iproduct!(cases, [" ", ",", " & "]) {
            let style = RowStyle { separator, width, blank: None };
            let expected = row.iter().map(|number| format!("{number:width$}")).join(separator);
            let mut text = vec![0; style.room(row.len())];
            let start = style.put(row, &mut text);
            assert_eq!(str::from_utf8(&text[start..]), Ok(&expected[..]));
        }
    }
}
