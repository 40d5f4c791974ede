//! Plain text in Markdown.

use crate::{html::collapse, source::pattern};

/// One line that Markdown shows as typed.
pub fn escape(text: &str) -> String {
    escape_after(None, &collapse(text))
}

/// Escapes only what could be markup where it stands, so "~500 ms" and "$20" stay readable.
///
/// `previous` is the character before the text, or `None` at the start of a line.
pub fn escape_after(previous: Option<char>, text: &str) -> String {
    let text: String = text.chars().filter(|c| !c.is_control()).collect();
    let text = if previous.is_none() { text.trim_start() } else { &text };
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let has_address = text.contains('@');
    let (mut out, mut before) = (String::new(), previous);
    for (at, character) in text.char_indices() {
        let rest = &text[at + character.len_utf8()..];
        let after = rest.chars().next();
        let is_markup = match character {
            '\\' | '`' | '[' | ']' | '|' => true,
            '*' => (before, after) != (Some(' '), Some(' ')),
            '_' => ![before, after].iter().all(|side| side.is_some_and(char::is_alphanumeric)),
            // These two are left where they cannot close a strikethrough or a formula.
            '~' => match before {
                None | Some(' ') => after.is_none_or(|after| after == '~'),
                Some('(') => !after.is_some_and(char::is_alphanumeric),
                Some(_) => true,
            },
            '$' => !after.is_some_and(|after| after.is_ascii_digit()),
            '&' => pattern!("^#?[A-Za-z0-9]{1,32};").is_match(rest),
            '<' => match after {
                Some(' ') => false,
                Some('=' | '0'..='9') => has_address,
                _ => true,
            },
            '#' => before.is_none_or(|before| before == ' '),
            '>' | '-' | '+' | '=' | ':' => before.is_none(),
            '.' | ')' => {
                previous.is_none() && at > 0 && at == digits && after.is_none_or(|it| it == ' ')
            }
            _ => false,
        };
        match character {
            // Some dialects read `\<` as the start of HTML.
            '<' if is_markup => out.push_str("&lt;"),
            _ if is_markup => out.extend(['\\', character]),
            _ => out.push(character),
        }
        before = Some(character);
    }
    out
}
