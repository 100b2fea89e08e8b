//! Text as people save it, and as pages need it.
//!
//! Every reader starts from `decode`, so that no parser has to know about encodings, line ends or
//! invisible characters. Every writer of XML, SVG or HTML passes its users' words through [`escape`].
//!
//! ```
//! use permgroup::text::{decode, escape, line_and_column};
//!
//! let text = decode(b"R\xa0U\x92\r\nF"); // Windows-1252
//! assert_eq!(text, "R U’\nF");
//! assert_eq!(line_and_column(&text, text.find('F').unwrap()), (2, 1));
//! assert_eq!(escape("<R, U>"), "&lt;R, U&gt;");
//! ```

mod decode;

use std::borrow::Cow;
use std::ops::Range;

pub use decode::{Decoder, decode};

/// The line and the column, in characters and both counted from 1, of a byte offset in `text`.
///
/// An offset past the end means the end.
pub fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..text.floor_char_boundary(offset)];
    let start = before.rfind('\n').map_or(0, |newline| newline + 1);
    (before.matches('\n').count() + 1, before[start..].chars().count() + 1)
}

/// The bytes of `text` that an error in its RON points at.
pub fn ron_span(text: &str, error: &ron::error::SpannedError) -> Range<usize> {
    let offset = |ron::error::Position { line, col }| {
        let start = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let column = text[start..].char_indices().nth(col.saturating_sub(1));
        column.map_or(text.len(), |(at, _)| start + at)
    };
    let start = offset(error.span.start);
    start..offset(error.span.end).max(start)
}

/// Makes `text` safe as the content or a quoted attribute of an XML, SVG or HTML element.
///
/// Characters that XML 1.0 forbids even as references become U+FFFD.
pub fn escape(text: &str) -> Cow<'_, str> {
    fn substitute(c: char) -> Option<&'static str> {
        match c {
            '&' => Some("&amp;"),
            '<' => Some("&lt;"),
            '>' => Some("&gt;"),
            '"' => Some("&quot;"),
            '\'' => Some("&#39;"),
            '\t' | '\n' | '\r' => None,
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => Some("\u{fffd}"),
            _ => None,
        }
    }
    if text.chars().all(|c| substitute(c).is_none()) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        match substitute(c) {
            Some(entity) => escaped.push_str(entity),
            None => escaped.push(c),
        }
    }
    Cow::Owned(escaped)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters() {
        assert_eq!(line_and_column("a\n’’x", 8), (2, 3));
        assert_eq!(line_and_column("a\n’’x", 3), (2, 1));
        assert_eq!(line_and_column("a\n", 99), (2, 1));
    }

    #[test]
    fn markup_stays_text() {
        assert_eq!(escape("<a b=\"R'\">&\0"), "&lt;a b=&quot;R&#39;&quot;&gt;&amp;\u{fffd}");
    }
}
