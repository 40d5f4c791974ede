//! The text of a file, however it was saved.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

/// Why bytes are not text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Undecodable {
    #[error("this is not UTF-8 or UTF-16 text")]
    Encoding { line: usize },
    #[error("the file contains a NUL character")]
    Nul { line: usize },
}

/// Decodes UTF-8 or UTF-16, without its byte order mark and with `\n` for every line end.
pub fn decode(bytes: &[u8]) -> Result<String, Undecodable> {
    let (text, malformed) = decode_lossy(bytes);
    if let Some(at) = text.find(char::REPLACEMENT_CHARACTER).filter(|_| malformed) {
        return Err(Undecodable::Encoding { line: line_at(&text, at) });
    }
    without_nul(text)
}

/// The same, with U+FFFD for each stray byte, and whether there was one.
pub(crate) fn decode_lossy(bytes: &[u8]) -> (String, bool) {
    // Every format starts with an ASCII character. A byte order mark overrides this guess.
    let encoding = match bytes {
        [1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, ..] => UTF_16BE,
        _ => UTF_8,
    };
    let (text, _, malformed) = encoding.decode(bytes);
    let text = if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into_owned()
    };
    (text, malformed)
}

pub(crate) fn without_nul(text: String) -> Result<String, Undecodable> {
    match text.find('\0') {
        Some(at) => Err(Undecodable::Nul { line: line_at(&text, at) }),
        None => Ok(text),
    }
}

/// The number of the line that holds a byte offset.
pub fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}
