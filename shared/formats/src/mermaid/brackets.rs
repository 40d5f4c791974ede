//! Finding the bracket that spoils a diagram.

/// The offset of the outermost bracket that is closed by the wrong kind, or never.
pub fn first_unmatched(source: &str) -> Option<usize> {
    let (mut awaited, mut outermost, mut in_quotes) = (Vec::new(), 0, false);
    for (at, byte) in source.bytes().enumerate() {
        if awaited.is_empty() {
            outermost = at;
        }
        match byte {
            b'"' => in_quotes = !in_quotes,
            _ if in_quotes => {}
            b'(' => awaited.push(b')'),
            b'[' => awaited.push(b']'),
            b'{' => awaited.push(b'}'),
            // With nothing awaited, it ends a label such as `>flag]`.
            b')' | b']' | b'}' if awaited.pop().is_some_and(|own| own != byte) => {
                return Some(outermost);
            }
            _ => {}
        }
    }
    (!awaited.is_empty()).then_some(outermost)
}
