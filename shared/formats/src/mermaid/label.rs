//! Text in and out of Mermaid labels.

use regex::Captures;

use super::punctuation;
use crate::{html, source::pattern};

// The parser decodes entity codes and then sanitises HTML, after which `#lt;b#gt;` and `<b>` look
// alike and `Cache<Book>` has lost a word. These noncharacters carry both past it unharmed.
const LESS_THAN: &str = "\u{fdd0}";
const NAMED_ENTITY: &str = "\u{fdd1}";
const NUMERIC_ENTITY: &str = "\u{fdd2}";
const ENTITY_END: &str = "\u{fdd3}";

/// Hides the entity codes and HTML of a flowchart from the parser. [`read`] brings them back.
pub fn shield(source: &str) -> String {
    let shield_line = |line: &str| {
        // In `fill:#333;` the digits are a colour.
        let styles =
            pattern!(r"(?:^|;)[ \t]*(?:style|classDef|linkStyle)[ \t][^\x22]*$").is_match(line);
        if styles {
            return line.to_owned();
        }
        let entities = pattern!("&?#([0-9]+|[xX][0-9A-Fa-f]+);|[&#]([A-Za-z0-9_]*);");
        let line = entities.replace_all(line, |entity: &Captures| match entity.get(1) {
            Some(number) => format!("{NUMERIC_ENTITY}{}{ENTITY_END}", number.as_str()),
            None if is_entity(&entity[2]) => format!("{NAMED_ENTITY}{}{ENTITY_END}", &entity[2]),
            None => entity[0].replace('#', &format!("{NUMERIC_ENTITY}35{ENTITY_END}")),
        });
        // Before `-`, `=` or `.`, a `<` is a link's arrowhead, which the parser must see.
        pattern!("<([^-=.])").replace_all(&line, format!("{LESS_THAN}$1")).into_owned()
    };
    source.split_inclusive('\n').map(shield_line).collect()
}

fn is_entity(name: &str) -> bool {
    let code = format!("&{name};");
    html_escape::decode_html_entities(&code) != code
}

/// The plain text of a parsed label: no icons, emphasis, tags or entity codes.
pub fn read(parsed: &str, kind: Option<&str>) -> String {
    let parsed = punctuation::restore(parsed);
    let text = html_escape::decode_html_entities(&parsed).replace(r"\n", " ");
    let text = pattern!(r"(?-u:\b)fa[bklrs]?:fa-[A-Za-z0-9-]+").replace_all(&text, "");
    let mut text = pattern!(r"(?s)\*\*(.+?)\*\*").replace_all(&text, "$1").into_owned();
    if kind == Some("markdown") {
        let emphasis = pattern!(r"\*([^* ][^*]*)\*|(?-u:\b)__?([^_]+)__?(?-u:\b)");
        text = emphasis.replace_all(&text, "$1$2").into_owned();
    }
    let text = text.replace(LESS_THAN, "<").replace(NAMED_ENTITY, "&");
    html::to_text(&text.replace(NUMERIC_ENTITY, "&#").replace(ENTITY_END, ";"))
}

/// A quoted label that Mermaid shows as typed.
pub fn write(text: &str) -> String {
    let lines: Vec<_> = text.trim().lines().map(|line| escape(&html::collapse(line))).collect();
    // Mermaid refuses an empty string.
    format!("\"{}\"", if lines.is_empty() { " ".to_owned() } else { lines.join("<br/>") })
}

fn escape(line: &str) -> String {
    let mut out = String::new();
    for (at, character) in line.char_indices() {
        let (before, after) = (&line[..at], line[at..].chars().nth(1));
        let is_markup = match character {
            '#' | '`' | '*' | '\\' | 'ﬂ' | '¶' | '\u{fdd0}'..='\u{fdef}' | '\u{feff}' => true,
            // Comments and directives, and mathematics.
            '%' | '$' => after == Some(character),
            '_' => {
                !(before.ends_with(char::is_alphanumeric)
                    && after.is_some_and(char::is_alphanumeric))
            }
            // Icons, and what Mermaid takes for a colour on any line with the word "style".
            ':' => after != Some(' '),
            // Mermaid takes any line with "direction LR" in it for that statement.
            ' ' => before.ends_with("direction"),
            // A Markdown list.
            '-' | '+' => at == 0,
            '.' | ')' => after == Some(' ') && before.bytes().all(|byte| byte.is_ascii_digit()),
            _ => false,
        };
        match character {
            '"' => out.push_str("#quot;"),
            '&' => out.push_str("#amp;"),
            '<' => out.push_str("#lt;"),
            '>' => out.push_str("#gt;"),
            _ if character.is_control() => out.push(char::REPLACEMENT_CHARACTER),
            _ if is_markup => out.push_str(&format!("#{};", u32::from(character))),
            _ => out.push(character),
        }
    }
    out
}
