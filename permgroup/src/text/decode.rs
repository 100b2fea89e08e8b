//! From bytes in an unknown encoding to plain text.
//!
//! A byte-order mark selects UTF-16. Otherwise whatever is valid UTF-8 is read as such and any other
//! byte as Windows-1252. That rule needs no look ahead, so a stream decodes just as a whole file does.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8, UTF-16 with a byte-order mark, or Windows-1252.
///
/// Every line end becomes `\n` and every unusual space a plain one. Invisible characters are dropped.
/// Tabs stay, as they may separate empty cells.
pub fn decode(bytes: &[u8]) -> String {
    let (mut decoder, mut text) = (Decoder::default(), String::with_capacity(bytes.len()));
    decoder.push(bytes, &mut text);
    decoder.finish(&mut text);
    text
}

/// [`decode`] for bytes that arrive in pieces. A line is complete as soon as its end has been pushed.
///
/// ```
/// let (mut decoder, mut text) = (permgroup::text::Decoder::default(), String::new());
/// decoder.push(b"R\r", &mut text);
/// assert_eq!(text, "R\n");
/// decoder.push(b"\nU", &mut text);
/// decoder.finish(&mut text);
/// assert_eq!(text, "R\nU");
/// ```
#[derive(Default)]
pub struct Decoder {
    encoding: Encoding,
    /// The start of a character or byte-order mark whose rest has not come yet.
    held: Vec<u8>,
    tidier: Tidier,
}

#[derive(Default)]
enum Encoding {
    #[default]
    Unknown,
    Narrow,
    Wide(encoding_rs::Decoder),
}

impl Decoder {
    /// Decodes the next piece onto the end of `text`.
    pub fn push(&mut self, bytes: &[u8], text: &mut String) {
        if self.held.is_empty() {
            self.advance(bytes, false, text);
        } else {
            let joined = [&std::mem::take(&mut self.held), bytes].concat();
            self.advance(&joined, false, text);
        }
    }

    /// Decodes what was held back for a sequel that never came.
    pub fn finish(mut self, text: &mut String) {
        let held = std::mem::take(&mut self.held);
        self.advance(&held, true, text);
    }

    fn advance(&mut self, bytes: &[u8], last: bool, text: &mut String) {
        if let Encoding::Unknown = self.encoding {
            self.encoding = match bytes {
                [] | [0xff | 0xfe] if !last => return self.held.extend(bytes),
                [0xff, 0xfe, ..] => Encoding::Wide(UTF_16LE.new_decoder_without_bom_handling()),
                [0xfe, 0xff, ..] => Encoding::Wide(UTF_16BE.new_decoder_without_bom_handling()),
                _ => Encoding::Narrow,
            };
        }
        if let Encoding::Wide(decoder) = &mut self.encoding {
            let room = decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(usize::MAX);
            let mut decoded = String::with_capacity(room);
            let _ = decoder.decode_to_string(bytes, &mut decoded, last);
            return self.tidier.append(&decoded, text);
        }
        if let Ok(valid) = str::from_utf8(bytes) {
            return self.tidier.append(valid, text);
        }
        let mut chunks = bytes.utf8_chunks().peekable();
        while let Some(chunk) = chunks.next() {
            self.tidier.append(chunk.valid(), text);
            if chunks.peek().is_none() && !last {
                self.held.extend(chunk.invalid());
            } else {
                let (decoded, _) = WINDOWS_1252.decode_without_bom_handling(chunk.invalid());
                self.tidier.append(&decoded, text);
            }
        }
    }
}

/// Evens out line ends and spaces.
#[derive(Default)]
struct Tidier {
    after_return: bool,
}

impl Tidier {
    fn append(&mut self, piece: &str, text: &mut String) {
        if !self.after_return && piece.is_ascii() && !piece.contains('\r') {
            return text.push_str(piece);
        }
        for c in piece.chars() {
            match c {
                '\n' if self.after_return => {}
                '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => text.push('\n'),
                _ if c.is_ascii() => text.push(c),
                _ if c.is_whitespace() => text.push(' '),
                _ if is_invisible(c) => {}
                _ => text.push(c),
            }
            self.after_return = c == '\r';
        }
    }
}

/// The soft hyphen, zero-width spaces and joiners, direction marks, variation selectors and the BOM.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'
        | '\u{2066}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let saved = "\u{feff}R²\u{a0}U’\r\n\tF\rB\u{200b}\n";
        let wide = |unit: fn(u16) -> [u8; 2]| saved.encode_utf16().flat_map(unit).collect();
        let ansi = b"R\xb2\xa0U\x92\r\n\tF\rB\n".to_vec();
        for bytes in [saved.into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes), ansi] {
            assert_eq!(decode(&bytes), "R² U’\n\tF\nB\n");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn pieces_decode_as_the_whole_does(
            mark in select(vec![&b""[..], b"\xff\xfe", b"\xfe\xff"]),
            noise in vec(select(b"\r\n\0a\xe2\x80\x99\xc2\xd8\xff"), 0..24),
            size in 1..5usize,
        ) {
            let bytes = [mark, &noise].concat();
            let (mut decoder, mut text) = (Decoder::default(), String::new());
            bytes.chunks(size).for_each(|piece| decoder.push(piece, &mut text));
            decoder.finish(&mut text);
            prop_assert_eq!(text, decode(&bytes));
        }
    }
}
