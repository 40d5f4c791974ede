//! A difference as sentences for people.

use charrette_diagram::{count, quote};
use charrette_proto::canvas::v1::{Action, ElementChange, FieldChange};

use crate::labels::{capitalised, noun};

/// As in `Changed the component "Orders": replicas from 2 to 3.`
pub fn sentence(action: Action, element: &str, fields: &[FieldChange]) -> String {
    let clauses: Vec<_> = fields.iter().map(clause).collect();
    let colon = if clauses.is_empty() { "" } else { ": " };
    capitalised(format!("{} {element}{colon}{}.", verb(action), clauses.join("; ")))
}

/// As in "Added 1 component and 2 links; removed 1 link."
pub fn summary(changes: &[ElementChange]) -> String {
    let clause = |action| {
        let mut subjects: Vec<_> =
            changes.iter().filter(|it| it.action() == action).map(ElementChange::subject).collect();
        subjects.sort();
        let mut counts: Vec<_> =
            subjects.chunk_by(PartialEq::eq).map(|same| count(same.len(), noun(same[0]))).collect();
        let last = counts.pop()?;
        let and = if counts.is_empty() { "" } else { " and " };
        Some(format!("{} {}{and}{last}", verb(action), counts.join(", ")))
    };
    let actions = [Action::Added, Action::Removed, Action::Changed];
    let clauses: Vec<_> = actions.into_iter().filter_map(clause).collect();
    if clauses.is_empty() { "No changes.".into() } else { capitalised(clauses.join("; ") + ".") }
}

fn verb(action: Action) -> &'static str {
    match action {
        Action::Added => "added",
        Action::Removed => "removed",
        Action::Changed | Action::Unspecified => "changed",
    }
}

fn clause(FieldChange { field, before, after }: &FieldChange) -> String {
    let field = match field.as_str() {
        "perSecond" => "rate per second",
        "nodes" => "subject",
        other => other,
    };
    let show = |value: &str| match field {
        _ if value.is_empty() => "none".to_owned(),
        "kind" | "replicas" | "role" | "shape" | "delivery" | "arrow" | "status" | "subject"
        | "rate per second" => value.to_owned(),
        "steps" => value.trim_end_matches(|c: char| !c.is_ascii_digit()).to_owned(),
        _ => quote(value),
    };
    // Long texts are cut short, and may differ only after the cut.
    match (show(before), show(after)) {
        (before, after) if before == after => format!("{field} edited"),
        (before, after) => format!("{field} from {before} to {after}"),
    }
}
