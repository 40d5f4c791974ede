//! Writing how one room differs from another.

use charrette_diagram::{change::Layout, count, look::Theme};
use charrette_difference::{Overlay, compare, overlay};
use charrette_proto::canvas::v1::{Action, Difference, ElementChange, Room, Subject};
use charrette_render::{Marks, Options};

use crate::{
    error::ExportError, export::Exported, markdown, mermaid, picture, table::ExportFormat,
};

/// How many changes a picture spells out.
const MAX_CAPTIONS: usize = 12;

/// Writes what changed from `old` to `new`: marked in a picture, or as a list.
///
/// A picture needs `layout` for what was removed. Mermaid is the new flowchart, then the list in
/// comments. Other formats cannot hold a list, and are refused.
pub fn export_changes(
    old: &Room,
    new: &Room,
    format: ExportFormat,
    theme: Theme,
    layout: &impl Layout,
) -> Result<Exported, ExportError> {
    let marked = || {
        let Overlay { room, actions, difference } = overlay(old, new, layout);
        let marks = Marks { actions, captions: captions(difference) };
        (room, Options { theme, marks, ..Options::default() })
    };
    Ok(match format {
        ExportFormat::Svg => {
            let (room, options) = marked();
            picture::svg(&room, &options)
        }
        ExportFormat::Png => {
            let (room, options) = marked();
            picture::png(&room, &options)?
        }
        ExportFormat::Json => (serde_json::to_string_pretty(&compare(old, new))? + "\n").into(),
        ExportFormat::Markdown => {
            let Difference { summary, changes } = compare(old, new);
            let items: Vec<_> =
                changes.iter().map(|it| format!("- {}", markdown::escape(&it.text))).collect();
            (markdown::join([markdown::heading(1, "Changes"), summary, items.join("\n")]) + "\n")
                .into()
        }
        ExportFormat::Mermaid => {
            let Difference { summary, changes } = compare(old, new);
            let lines = [summary].into_iter().chain(changes.into_iter().map(|it| it.text));
            // Mermaid finds directives and HTML tags even inside comments.
            let comments = lines.map(|line| format!("%% {}\n", line.replace(['%', '<', '`'], "_")));
            [mermaid::write(new)].into_iter().chain(comments).collect::<String>().into()
        }
        other => {
            return Err(ExportError::View(format!(
                "{other} cannot show changes; use svg, png, json, markdown or mermaid"
            )));
        }
    })
}

/// The summary, then the changes that a mark alone does not explain.
fn captions(Difference { summary, changes }: Difference) -> Vec<String> {
    let needs_words = |change: &ElementChange| {
        change.action() == Action::Changed
            || matches!(change.subject(), Subject::Flow | Subject::Decision | Subject::Section)
    };
    let mut texts = changes.into_iter().filter(needs_words).map(|change| change.text);
    let mut captions: Vec<_> =
        [summary].into_iter().chain(texts.by_ref().take(MAX_CAPTIONS)).collect();
    let more = texts.count();
    captions.extend((more > 0).then(|| format!("And {}.", count(more, "more change"))));
    captions
}
