//! A plan of the user's own, read from a JSON file.

use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use charrette_formats::MAX_IMPORT_BYTES;
use charrette_proto::{
    design::v1::Proposal,
    json::{self, Unknown},
};
use tokio::task::spawn_blocking;

use crate::source;

/// `-` is standard input, read to its end.
pub async fn read(path: &Path) -> anyhow::Result<Proposal> {
    let is_piped = path == Path::new("-");
    let name = if is_piped { "standard input".into() } else { path.display().to_string() };
    let path = path.to_owned();
    let contents = spawn_blocking(move || source::read(&path)).await?;
    let contents = contents.with_context(|| format!("cannot read {name}"))?;
    parse(&contents).with_context(|| format!("{name} is not a proposal"))
}

fn parse(contents: &[u8]) -> anyhow::Result<Proposal> {
    ensure!(contents.len() <= MAX_IMPORT_BYTES, "it is over {} MiB", MAX_IMPORT_BYTES >> 20);
    let text = str::from_utf8(contents).context("it is not UTF-8 text")?;
    let text = text.trim_start_matches('\u{feff}');
    ensure!(text.trim_start().starts_with('{'), "expected a JSON object");
    json::read(text, Unknown::Refuse, |_| {}).map_err(|error| match error.line {
        Some(line) => anyhow!("line {line}: {error}"),
        None => error.into(),
    })
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn a_fault_is_named_with_its_place() {
        for (contents, cause) in [
            (&b""[..], "expected a JSON object"),
            (b"{\xff}", "not UTF-8"),
            (b"{\n\"components\": [{\"nmae\": \"API\"}]}", "line 2: components[0]"),
            (b"{\"flows\": [{\"steps\": 3}]}", "flows[0].steps"),
            (b"{\"summary\": ", "line 1"),
        ] {
            let error = parse(contents).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn a_byte_order_mark_and_nulls_are_allowed() {
        let proposal = parse("\u{feff}{\"summary\": \"a\", \"edits\": null}".as_bytes()).unwrap();
        assert_eq!(proposal.summary, "a");
    }
}
