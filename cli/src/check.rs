//! `charrette check`: whether a diagram is still true of its repository, with no server.

use std::{
    borrow::Cow,
    path::{Path, PathBuf},
    slice,
};

use anyhow::ensure;
use charrette_diagram::count;
use charrette_difference::{Finding, Status};
use charrette_proto::diagram::v1::Omission;
use clap::builder::BoolishValueParser;
use serde_json::{Value, json};

use crate::{
    scan::reading::{Reading, Scan},
    source, terminal,
};

const MAX_NAMED_FILES: usize = 5;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The diagram, in any format that is read
    file: PathBuf,

    /// The folder to scan, one file, or - for rendered manifests on standard input
    #[arg(default_value = ".")]
    dir: PathBuf,

    /// The name that the diagram was scanned with [default: its only one, or scan]
    #[arg(long, env = "CHARRETTE_SOURCE", value_name = "NAME")]
    source: Option<String>,

    #[command(flatten)]
    page: source::PageArg,

    /// Print the findings as JSON
    #[arg(long, env = "CHARRETTE_JSON", value_parser = BoolishValueParser::new())]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let room = source::import(slice::from_ref(&args.file), &args.page.options(None), "")?;
    let scan = Scan::of_system(&args.dir, args.source.as_deref().unwrap_or_default())?;
    let reading = scan.beside(&room);
    let findings = charrette_difference::check(&room, &reading.room);
    let drift = findings.iter().filter(|finding| finding.status.is_drift()).count();
    let fix = (drift > 0).then(|| args.fix());

    if args.json {
        let findings: Vec<_> = findings.iter().map(|finding| args.json_of(finding)).collect();
        let report = json!({
            "drifted": drift > 0,
            "findings": findings,
            "fix": fix,
            "warnings": reading.warnings,
            "unread": reading.unread.iter().map(|file| args.path_of(file)).collect::<Vec<_>>(),
        });
        terminal::say(&serde_json::to_string_pretty(&report)?);
    } else {
        let last = match fix {
            Some(fix) => format!("To update the diagram, run: {fix}"),
            None => args.verdict(&reading),
        };
        let lines = findings.iter().map(|finding| args.line_of(finding));
        for line in lines.chain(args.how_to_omit(&findings)).chain([last]) {
            terminal::say(&terminal::printable(&line));
        }
    }
    ensure!(drift == 0, "{} has drifted: {}", args.file.display(), count(drift, "difference"));
    Ok(())
}

impl Args {
    /// As compilers write it, so that editors and CI systems link to the place.
    fn line_of(&self, finding: &Finding) -> String {
        let Finding { status, message, .. } = finding;
        let place = match self.place(finding) {
            (file, 0) => file,
            (file, line) => format!("{file}:{line}"),
        };
        format!("{place}: {}: {message}", status.name())
    }

    fn json_of(&self, finding: &Finding) -> Value {
        let (file, line) = self.place(finding);
        json!({
            "status": finding.status.name(),
            "drift": finding.status.is_drift(),
            "subject": finding.subject,
            "name": finding.name,
            "message": finding.message,
            "file": file,
            "line": line,
            "omission": omission_of(finding),
        })
    }

    /// A path and a line or 0. What no file shows is in the diagram.
    fn place(&self, finding: &Finding) -> (String, u32) {
        match finding.status {
            Status::Unconfirmed => (self.file.display().to_string(), 0),
            _ => (self.path_of(&finding.file), finding.line),
        }
    }

    /// A scanned file's path from the working directory.
    fn path_of(&self, file: &str) -> String {
        let path = if self.dir.is_dir() { self.dir.join(file) } else { self.dir.clone() };
        path.strip_prefix(".").unwrap_or(&path).display().to_string()
    }

    /// The last line when there is no drift. It claims no more than was checked.
    fn verdict(&self, reading: &Reading) -> String {
        let mut limits = Vec::new();
        if !reading.unread.is_empty() {
            let shown = reading.unread.iter().take(MAX_NAMED_FILES);
            let mut files: Vec<_> = shown.map(|file| self.path_of(file)).collect();
            let more = reading.unread.len() - files.len();
            files.extend((more > 0).then(|| format!("and {more} more")));
            limits.push(format!("did not read {}", files.join(", ")));
        }
        if !reading.sees_removals {
            limits.push("may not see what has gone from the files".to_owned());
        }
        let file = self.file.display();
        match (&limits[..], reading.warnings.len()) {
            ([], 0) => format!("{file} is up to date."),
            ([], warnings) => {
                format!(
                    "{file} has no drift in what was read; see the {}.",
                    count(warnings, "warning")
                )
            }
            _ => format!("{file} shows no drift, but the check {}.", limits.join(", and ")),
        }
    }

    /// A deletion in a text editor leaves no omission, so it looks the same as a new part.
    fn how_to_omit(&self, findings: &[Finding]) -> Option<String> {
        let entries = findings.iter().filter_map(omission_of).map(|entry| entry.to_string());
        let entries: Vec<_> = entries.collect();
        (!entries.is_empty() && source::may_be_room_json(&self.file)).then(|| {
            format!(
                "To leave a part out on purpose, add its entry to {}: \"omissions\": [{}]",
                self.file.display(),
                entries.join(", ")
            )
        })
    }

    /// The command that mends the diagram. Only Room JSON can be updated, so others become that.
    fn fix(&self) -> String {
        let word = |path: &Path| shell_word(&path.to_string_lossy()).into_owned();
        let source = self.source.iter().map(|name| format!(" --source {}", shell_word(name)));
        let scan =
            format!("charrette scan {}{} --update", word(&self.dir), source.collect::<String>());
        let file = word(&self.file);
        if source::may_be_room_json(&self.file) {
            return format!("{scan} {file}");
        }
        let json = word(&self.file.with_extension("room.json"));
        format!("charrette convert {file} --out {json} && {scan} {json}")
    }
}

fn omission_of(finding: &Finding) -> Option<Value> {
    let Omission { source, key, link, .. } = finding.omission.as_ref()?;
    Some(match link {
        true => json!({"source": source, "key": key, "link": true}),
        false => json!({"source": source, "key": key}),
    })
}

fn shell_word(text: &str) -> Cow<'_, str> {
    let is_plain = |c: char| c.is_alphanumeric() || "_-./:@+,".contains(c);
    match !text.is_empty() && text.chars().all(is_plain) {
        true => text.into(),
        false => format!("'{}'", text.replace('\'', r"'\''")).into(),
    }
}
