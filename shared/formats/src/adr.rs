//! Decisions in the form of MADR 4: Markdown Architectural Decision Records.

use charrette_diagram::document::is_accepted;
use charrette_proto::{canvas::v1::Room, design::v1::DecisionRecord};

use crate::{
    error::ExportError,
    format::ExportedFile,
    html::collapse,
    markdown::{bullets, escape, heading, join, labelled, paragraphs, section},
    names::{Labels, ascii_words, or},
};

const SIGNATURE: &str =
    "---\n# Charrette's next export replaces this file, unless this line is removed.\n";
const MAX_SLUG_CHARS: usize = 60;

/// Every decision in one document.
pub fn log(room: &Room) -> Result<String, ExportError> {
    let log = Log::of(room)?;
    let records = log.records().map(|record| {
        let status = labelled("Status", log.status(record));
        let date = labelled("Date", record.date().unwrap_or_default());
        let body = log.body(record, 3, |other| format!("#{}", anchor(&other.heading())));
        join([heading(2, &record.heading()), status, date, body])
    });
    let title = heading(1, &format!("{}: decisions", or(&room.title, "System design")));
    Ok(format!("{title}\n\n{}\n", or(&join(records), "No decisions are recorded.")))
}

/// A file for each decision.
pub fn files(room: &Room) -> Result<Vec<ExportedFile>, ExportError> {
    let log = Log::of(room)?;
    let file = |record: Record| {
        let date = record.date().map(|date| format!("date: {date}\n")).unwrap_or_default();
        let front_matter = format!("{SIGNATURE}status: {}\n{date}---", log.status(record));
        let body = log.body(record, 2, Record::file_name);
        let content = join([front_matter, heading(1, record.title()), body]) + "\n";
        ExportedFile { name: record.file_name(), content, signature: SIGNATURE }
    };
    Ok(log.records().map(file).collect())
}

/// A decision and its place in the room's list, from 1.
#[derive(Clone, Copy)]
struct Record<'a> {
    number: usize,
    decision: &'a DecisionRecord,
}

impl<'a> Record<'a> {
    fn title(self) -> &'a str {
        or(&self.decision.title, "Decision")
    }

    fn name(self) -> String {
        format!("ADR-{:04}", self.number)
    }

    fn heading(self) -> String {
        format!("{}: {}", self.name(), self.title())
    }

    fn file_name(self) -> String {
        let mut slug = ascii_words(self.title()).join("-");
        slug.truncate(MAX_SLUG_CHARS);
        format!("{:04}-{}.md", self.number, or(slug.trim_end_matches('-'), "decision"))
    }

    /// The day in UTC, as in 2026-03-01.
    fn date(self) -> Option<String> {
        let time = serde_json::to_value(self.decision.decided_at?).ok()?;
        Some(time.as_str()?.split_once('T')?.0.to_owned())
    }
}

struct Log<'a> {
    room: &'a Room,
    labels: Labels<'a>,
}

impl<'a> Log<'a> {
    fn of(room: &'a Room) -> Result<Self, ExportError> {
        let labels = Labels::of(room);
        labels.check_repeats(room)?;
        Ok(Self { room, labels })
    }

    fn records(&self) -> impl Iterator<Item = Record<'a>> {
        self.room.decisions.iter().zip(1..).map(|(decision, number)| Record { number, decision })
    }

    fn successor(&self, record: Record) -> Option<Record<'a>> {
        self.records().find(|other| supersedes(*other, record))
    }

    fn status(&self, record: Record) -> String {
        match self.successor(record) {
            Some(successor) => format!("superseded by {}", successor.name()),
            None if is_accepted(record.decision) => "accepted".to_owned(),
            None => "superseded".to_owned(),
        }
    }

    /// The parts under a record's title. `address` says where another record is.
    fn body(&self, record: Record, level: usize, address: impl Fn(Record<'a>) -> String) -> String {
        let DecisionRecord { choice, rationale, alternatives, nodes, .. } = record.decision;
        let system = collapse(or(&self.room.title, "the system"));
        let context = join([
            escape(&format!("The design of {system} has to settle this: {}", record.title())),
            labelled("Concerns", escape(&self.labels.list(nodes))),
        ]);
        let options = bullets([choice].into_iter().chain(alternatives));
        let chosen = match escape(choice).as_str() {
            "" => "No option is recorded as chosen.".to_owned(),
            choice => format!("Chosen option: \"{choice}\""),
        };

        let link = |verb: &str, other: Record<'a>| {
            format!("{verb} [{}]({}).", escape(&other.heading()), address(other))
        };
        let earlier = self.records().filter(|other| supersedes(record, *other));
        let earlier = earlier.map(|other| link("Supersedes", other));
        let later = self.successor(record).map(|other| link("Superseded by", other));
        join([
            section(level, "Context and Problem Statement", context),
            section(level, "Considered Options", or(&options, "None is recorded.").to_owned()),
            section(level, "Decision Outcome", join([chosen, paragraphs(rationale)])),
            section(level, "More Information", join(earlier.chain(later))),
        ])
    }
}

fn supersedes(later: Record, earlier: Record) -> bool {
    !later.decision.id.is_empty() && earlier.decision.superseded_by == later.decision.id
}

/// The id that GitHub and most other viewers give to a heading.
fn anchor(heading: &str) -> String {
    let heading = collapse(heading).to_lowercase().replace(' ', "-");
    heading.chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '_').collect()
}
