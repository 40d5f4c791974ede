//! Printing for people. Text from models, files and other people is made safe first.

pub mod age;
pub mod lines;
pub mod table;

use std::{
    io::{self, Write},
    sync::atomic::{AtomicBool, Ordering},
};

use charrette_proto::design::v1::{Designer, DesignerKind};
use serde::Serialize;

static IS_STDOUT_RESERVED: AtomicBool = AtomicBool::new(false);

/// Prints a line to standard output. A closed pipe is ignored, so that the work goes on.
pub fn say(text: &str) {
    match IS_STDOUT_RESERVED.load(Ordering::Relaxed) {
        true => writeln!(io::stderr(), "{text}").ok(),
        false => writeln!(io::stdout(), "{text}").ok(),
    };
}

/// Makes [`say`] print to standard error, so that a script reads only what [`json`] prints.
pub fn reserve_stdout() {
    IS_STDOUT_RESERVED.store(true, Ordering::Relaxed);
}

/// Prints a result for scripts.
pub fn json(result: &impl Serialize) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string_pretty(result)?)?)
}

/// Who proposes designs, and how to get a model if it is not one.
pub fn designer(designer: &Designer) -> String {
    match designer.kind() {
        DesignerKind::BuiltIn => "built-in, not a language model (for one, set GEMINI_API_KEY, \
                                  OPENAI_API_KEY or ANTHROPIC_API_KEY)"
            .into(),
        DesignerKind::Model | DesignerKind::Unspecified => {
            one_line(&designer.models.join(", then "))
        }
    }
}

/// `text` on one line, with nothing in it that a terminal would act on.
pub fn one_line(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    printable(&words.join(" "))
}

/// `text` with its spaces as they are, and with nothing in it that a terminal would act on.
pub fn printable(text: &str) -> String {
    text.replace(is_unsafe, "\u{FFFD}")
}

/// Control characters start escape sequences, and direction overrides reorder what is shown.
fn is_unsafe(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_sequences_and_line_breaks_do_not_reach_the_terminal() {
        assert_eq!(one_line("a\x1b[2Jb\r\n c\u{9b}\u{202e}d"), "a\u{FFFD}[2Jb c\u{FFFD}\u{FFFD}d");
    }
}
