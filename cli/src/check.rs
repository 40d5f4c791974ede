//! `charrette check`: whether a diagram is still true of its repository, with no server.

use std::{
    borrow::Cow,
    path::{Path, PathBuf},
    slice,
};

use anyhow::ensure;
use charrette_diagram::count;
use charrette_difference::{Finding, Status};
use charrette_formats::ExportFormat;
use clap::builder::BoolishValueParser;
use serde_json::{Value, json};

use crate::{scan::update::Scan, source, terminal};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The diagram, in any format that is read
    file: PathBuf,

    /// The folder to scan, one file, or - for rendered manifests on standard input
    #[arg(default_value = ".")]
    dir: PathBuf,

    /// The name that the diagram was scanned with [default: scan]
    #[arg(long, env = "CHARRETTE_SOURCE", value_name = "NAME")]
    source: Option<String>,

    /// Print the findings as JSON
    #[arg(long, env = "CHARRETTE_JSON", value_parser = BoolishValueParser::new())]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let room = source::import(slice::from_ref(&args.file), None, "")?;
    let scan = Scan::of(&args.dir, args.source.as_deref().unwrap_or_default())?;
    let findings = charrette_difference::check(&room, &scan.beside(&room));
    let drift = findings.iter().filter(|finding| finding.status.is_drift()).count();
    let fix = (drift > 0).then(|| args.fix());

    if args.json {
        let findings: Vec<_> = findings.iter().map(|finding| args.json_of(finding)).collect();
        let report = json!({"drifted": drift > 0, "findings": findings, "fix": fix});
        terminal::say(&serde_json::to_string_pretty(&report)?);
    } else {
        findings
            .iter()
            .for_each(|finding| terminal::say(&terminal::printable(&args.line_of(finding))));
        terminal::say(&terminal::printable(&match fix {
            Some(fix) => format!("To update the diagram, run: {fix}"),
            None => format!("{} is up to date.", args.file.display()),
        }));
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
        })
    }

    /// A path from the working directory, and a line or 0. What no file shows is in the diagram.
    fn place(&self, finding: &Finding) -> (String, u32) {
        let path = match finding.status {
            Status::Unconfirmed => return (self.file.display().to_string(), 0),
            _ if self.dir.is_dir() => self.dir.join(&finding.file),
            _ => self.dir.clone(),
        };
        (path.strip_prefix(".").unwrap_or(&path).display().to_string(), finding.line)
    }

    /// The command that mends the diagram. Only Room JSON can be updated, so others become that.
    fn fix(&self) -> String {
        let word = |path: &Path| shell_word(&path.to_string_lossy()).into_owned();
        let source = self.source.iter().map(|name| format!(" --source {}", shell_word(name)));
        let scan =
            format!("charrette scan {}{} --update", word(&self.dir), source.collect::<String>());
        match ExportFormat::from_path(&self.file) {
            None | Some(ExportFormat::Json) => format!("{scan} {}", word(&self.file)),
            Some(_) => {
                let (file, json) = (word(&self.file), word(&self.file.with_extension("room.json")));
                format!("charrette convert {file} --out {json} && {scan} {json}")
            }
        }
    }
}

fn shell_word(text: &str) -> Cow<'_, str> {
    let is_plain = |c: char| c.is_alphanumeric() || "_-./:@+,".contains(c);
    match !text.is_empty() && text.chars().all(is_plain) {
        true => text.into(),
        false => format!("'{}'", text.replace('\'', r"'\''")).into(),
    }
}
