//! Running `merman-core`, and putting its errors in the file's terms.

use charrette_diagram::quote;
use merman_core::{Engine, Error, OperationControl, ParseOptions, RenderSemanticModel};

use super::{brackets, label};
use crate::{ImportError, deadline::Deadline, source::line_at};

/// `None` if the source is not a diagram.
pub fn run(source: &str, deadline: Deadline) -> Result<Option<RenderSemanticModel>, ImportError> {
    // The parser takes quadratic time over a run of blank lines, so they are removed.
    let filled = source.lines().map(str::trim_end).zip(1..).filter(|(line, _)| !line.is_empty());
    let (lines, numbers): (Vec<_>, Vec<usize>) = filled.unzip();
    let source = lines.join("\n");
    let control = OperationControl::new().with_deadline(deadline.check()?);
    let (engine, options) = (Engine::new(), ParseOptions::strict());
    let parsed = engine.parse_diagram_for_render_model_controlled_sync(&source, options, &control);
    match parsed.map_err(|_| deadline.exceeded())? {
        Ok(parsed) => Ok(parsed.map(|parsed| parsed.into_parts().1)),
        Err(Error::DiagramParse { diagnostic, .. }) => {
            let cause = cause(diagnostic.message());
            // A label that is left open takes in the lines after it, and the parser blames the last.
            let open_label = cause.contains("label").then(|| brackets::first_unmatched(&source));
            let reported = diagnostic.span().map(|span| span.start);
            let at = reported.map(|at| open_label.flatten().map_or(at, |open| open.min(at)));
            let index = at.map(|at| line_at(&source, at) - 1);
            let line = index.and_then(|index| numbers.get(index).copied());
            let text = index.and_then(|index| lines.get(index));
            let place = text.map(|text| format!(", at {}", quote(&label::read(text, None))));
            Err(ImportError::near(line, format!("{cause}{}", place.unwrap_or_default())))
        }
        Err(error) => Err(ImportError::new(error)),
    }
}

fn cause(message: &str) -> &str {
    // The rest of such a message lists the grammar's names for its tokens.
    match message.split_once("; expected").map_or(message, |(cause, _)| cause) {
        "unexpected end of input" => "the flowchart stops early; is an `end` or a node missing?",
        // Its offset counts bytes of the prepared source, which the user never sees.
        cause if cause.starts_with("Unexpected character") => "unexpected character",
        cause => cause,
    }
}
