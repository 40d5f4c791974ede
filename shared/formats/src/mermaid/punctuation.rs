//! Punctuation in a flowchart's ids, as in `api/v1`. Mermaid accepts it, and the parser does not.
//!
//! Each such character passes through the parser as a rare letter and its code.

use regex::Captures;

use super::cost;
use crate::{ImportError, source::pattern};

const ESCAPE: char = '\u{a66e}';
const MAX_TOKENS: usize = 200_000;

/// The flowchart with its ids spelled in letters and digits. [`restore`] undoes it.
pub fn hide(source: &str) -> Result<String, ImportError> {
    // Each alternative before `mark` is text in which punctuation has another meaning.
    let tokens = pattern!(
        r#"(?mx)
          (?: ^ | ; ) [\ \t]* (?:
              (?: style | class | click ) [\ \t]+ (?<targets> [^\s;]+ )
            | (?: classDef | linkStyle ) [\ \t]
          ) (?: "[^"]*"? | [^;\n"] )*
        | ^ [\ \t]* acc (?: Title | Descr ) [\ \t]* : .*
        | \[ (?: "[^"]*"? | [^\]"] )*
        | \( (?: "[^"]*"? | [^)"] )*
        | \{ (?: "[^"]*"? | [^}"] )*
        | \| (?: "[^"]*"? | [^|"\n] )* \|?
        | (?-u:\b) > [^\]\n]*
        | --+[-xo>] | ==+[=xo>] | -?\.+-[xo>]?
        | -- (?: "[^"]*"? | [^"\n] )*? (?: --+[xo>]? | $ )
        | == (?: "[^"]*"? | [^"\n] )*? (?: ==+[xo>]? | $ )
        | -\. (?: "[^"]*"? | [^"\n] )*? (?: \.+-[xo>]? | $ )
        | ::: | [\])}]&
        | (?<mark> [!\#$'*+,./:?\\`] | (?-u:\b)" | (?-u:\b)&(?-u:\b) | (?-u:\B)-(?-u:\b) )
        | "[^"]*"?
        "#
    );
    if let Some(excess) = tokens.find_iter(source).nth(MAX_TOKENS) {
        return Err(cost::over(
            source,
            excess.start(),
            MAX_TOKENS,
            "labels, links and marks in ids",
        ));
    }
    let source = source.replace(ESCAPE, &escape(ESCAPE));
    let hidden = tokens.replace_all(&source, |token: &Captures| {
        if let Some(mark) = token.name("mark") {
            return mark.as_str().chars().map(escape).collect();
        }
        let Some(targets) = token.name("targets") else { return token[0].to_owned() };
        let ids: Vec<_> = targets.as_str().split(',').map(hide_in_id).collect();
        let whole = token.get_match().range();
        let (before, after) =
            (&source[whole.start..targets.start()], &source[targets.end()..whole.end]);
        format!("{before}{}{after}", ids.join(","))
    });
    cost::check_length(&hidden)?;
    Ok(hidden.into_owned())
}

fn hide_in_id(id: &str) -> String {
    let hide = |(at, character): (usize, char)| {
        let is_mark = "!\"#$&'*+./:?\\`".contains(character) || (character, at) == ('-', 0);
        if is_mark { escape(character) } else { character.to_string() }
    };
    id.char_indices().map(hide).collect()
}

fn escape(character: char) -> String {
    format!("{ESCAPE}{:04x}", u32::from(character))
}

/// An id or a label as the file has it.
pub fn restore(text: &str) -> String {
    let restored = pattern!("\u{a66e}([0-9a-f]{4})").replace_all(text, |code: &Captures| {
        u32::from_str_radix(&code[1], 16)
            .ok()
            .and_then(char::from_u32)
            .unwrap_or(ESCAPE)
            .to_string()
    });
    restored.into_owned()
}
