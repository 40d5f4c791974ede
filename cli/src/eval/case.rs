//! Labelled conversations.

use std::{fmt, fs, path::Path};

use anyhow::{Context, ensure};
use itertools::Itertools;
use serde::Deserialize;

const BUNDLED: &str = include_str!("cases.toml");

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    case: Vec<Case>,
}

/// One conversation, in a room of its own.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub id: String,
    /// The starter diagram that the room begins with.
    #[serde(default)]
    pub template: String,
    /// A note that is put on the canvas first.
    pub note: Option<String>,
    #[serde(default)]
    pub allow_edits: bool,
    pub turns: Vec<Turn>,
}

/// One input, and what a good reply to it is.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Turn {
    /// A typed message. With neither this nor `answer`, the turn is a skip.
    pub say: Option<String>,
    /// The answer to every open question.
    pub answer: Option<String>,
    /// The decisions that are right.
    pub expect: Vec<Decision>,
    /// What the plan's components must name.
    pub technologies: Vec<Phrase>,
    /// Marks a revision, and names the only components that it may drop.
    pub may_drop: Option<Vec<Phrase>>,
    /// What must be in the plan's components or edits, or else in the reply.
    pub has: Vec<Phrase>,
    /// What must not be.
    pub lacks: Vec<Phrase>,
    /// The links that the message states, which the plan must have.
    pub links: Vec<Link>,
    /// Further spellings for the ends of `links`. Each starts with the one that they use.
    pub aliases: Vec<Phrase>,
}

/// A stated link, written `from -> to`.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Link {
    pub from: String,
    pub to: String,
}

/// What a turn did, as the user saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Decision {
    Ask,
    Plan,
    Generate,
    Reply,
    Unsupported,
    #[serde(skip)]
    Error,
}

/// Text to look for in any case, with `|` between spellings.
#[derive(Debug, Deserialize)]
pub struct Phrase(pub String);

/// The bundled conversations or those of a file, all of them unless `only` names some.
pub fn load(file: Option<&Path>, only: &[String]) -> anyhow::Result<Vec<Case>> {
    let mut cases = match file {
        Some(path) => (fs::read_to_string(path).map_err(Into::into))
            .and_then(|text| parse(&text))
            .with_context(|| format!("cannot read {}", path.display()))?,
        None => parse(BUNDLED)?,
    };
    for id in only {
        let ids = || cases.iter().map(|case| &case.id);
        ensure!(
            ids().contains(id),
            "no conversation is called {id}; there are {}",
            ids().join(", ")
        );
    }
    cases.retain(|case| only.is_empty() || only.contains(&case.id));
    Ok(cases)
}

fn parse(text: &str) -> anyhow::Result<Vec<Case>> {
    let cases = toml::from_str::<File>(text)?.case;
    let repeated = cases.iter().map(|case| &case.id).duplicates().join(", ");
    ensure!(repeated.is_empty(), "ids are repeated: {repeated}");
    for Case { id, turns, .. } in &cases {
        ensure!(turns.first().is_some_and(|turn| turn.say.is_some()), "{id} must begin with `say`");
        for turn in turns {
            ensure!(!turn.expect.is_empty(), "a turn of {id} has no `expect`");
            ensure!(turn.say.is_none() || turn.answer.is_none(), "a turn of {id} has two inputs");
            for Phrase(spellings) in &turn.aliases {
                let end = spellings.split('|').next().unwrap_or_default();
                let is_used = turn.links.iter().any(|link| link.from == end || link.to == end);
                ensure!(is_used, "no link of {id} ends on `{end}`, which has aliases");
            }
        }
    }
    Ok(cases)
}

impl Turn {
    /// Analysis, and a plan if that is the first decision expected.
    pub fn usual_calls(&self) -> usize {
        self.analyses() + usize::from(self.expect.first() == Some(&Decision::Plan))
    }

    /// Analysis, a plan and a repair.
    pub fn most_calls(&self) -> usize {
        self.analyses() + 2
    }

    fn analyses(&self) -> usize {
        usize::from(self.say.is_some() || self.answer.is_some())
    }
}

impl TryFrom<String> for Link {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let ends = text.split("->").map(|end| end.trim().to_owned()).collect_tuple();
        let ends = ends.filter(|(from, to)| !from.is_empty() && !to.is_empty());
        let (from, to) = ends.ok_or_else(|| format!("expected `from -> to`, not `{text}`"))?;
        Ok(Self { from, to })
    }
}

impl Phrase {
    pub fn is_in(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        self.0.to_lowercase().split('|').any(|spelling| text.contains(spelling))
    }
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bundled_conversations_cover_every_decision() {
        let cases = load(None, &[]).unwrap();
        let expected = cases.iter().flat_map(|case| &case.turns).map(|turn| turn.expect[0]);
        assert!(cases.len() >= 40);
        assert_eq!(expected.map(|decision| decision.to_string()).unique().count(), 5);
    }

    #[test]
    fn a_faulty_file_is_refused_with_the_cause() {
        for (turns, cause) in [
            ("", "must begin with"),
            ("{say = 'hi'}", "no `expect`"),
            ("{say = 'hi', expect = ['error']}", "unknown variant"),
            ("{say = 'hi', expects = ['reply']}", "unknown field"),
            ("{say = 'hi', answer = 'yes', expect = ['reply']}", "two inputs"),
            ("{say = 'hi', expect = ['plan'], links = ['a -> b -> c']}", "`from -> to`"),
            ("{say = 'hi', expect = ['plan'], links = ['a -> b'], aliases = ['c|d']}", "`c`"),
        ] {
            let error = parse(&format!("[[case]]\nid = 'a'\nturns = [{turns}]")).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}
