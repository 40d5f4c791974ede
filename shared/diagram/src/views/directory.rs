//! Finding one of a room's parts by what a person typed.

use std::cell::OnceCell;
use std::collections::HashMap;

use crate::{Error, names, quote};

/// An error travels in a gRPC trailer, which has little space.
const MAX_LISTED: usize = 20;
const MAX_LISTED_BYTES: usize = 1_000;

/// The ids and labels of one kind of part.
#[derive(Debug)]
pub struct Directory<'a> {
    noun: &'static str,
    /// Each id with its label, in the room's order.
    entries: Vec<(&'a str, &'a str)>,
    labels: HashMap<&'a str, &'a str>,
    /// The entries for each [`names::key`]. A caller that gives only ids never pays for it.
    by_key: OnceCell<HashMap<String, Vec<(&'a str, &'a str)>>>,
}

impl<'a> Directory<'a> {
    /// `noun` is what an error calls one of them.
    pub fn new(noun: &'static str, entries: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let entries: Vec<_> = entries.collect();
        Self { noun, labels: entries.iter().copied().collect(), entries, by_key: OnceCell::new() }
    }

    /// The label of the part with this id, or the id if it has none.
    pub fn label(&self, id: &'a str) -> &'a str {
        self.labels.get(id).copied().filter(|label| !label.trim().is_empty()).unwrap_or(id)
    }

    /// The id of the part with this id, else this exact label, else this label in any case.
    pub fn find(&self, name: &str) -> Result<&'a str, Error> {
        if let Some((id, _)) = self.labels.get_key_value(name) {
            return Ok(id);
        }
        let alike = self.by_key().get(&names::key(name)).map_or(&[][..], Vec::as_slice);
        let exact: Vec<_> = alike.iter().copied().filter(|&(_, label)| label == name).collect();
        let (noun, typed) = (self.noun, quote(name));
        match if exact.is_empty() { alike } else { &exact } {
            [(id, _)] => Ok(id),
            [] => Err(Error::UnknownId(format!("there is no {noun} {typed}; {}", self.list(name)))),
            several => {
                let ids = listed(several.iter().map(|&(id, _)| id));
                let cause = format!("several {noun}s are called {typed}; use one of the ids {ids}");
                Err(Error::Invalid(cause))
            }
        }
    }

    /// Says what there is, starting with the labels that hold what was typed.
    pub fn list(&self, typed: &str) -> String {
        if self.entries.is_empty() {
            return format!("the design has no {}s", self.noun);
        }
        let typed = names::key(typed);
        let mut labels: Vec<_> = self.entries.iter().map(|&(id, _)| self.label(id)).collect();
        labels.sort_by_cached_key(|label| !names::key(label).contains(&typed));
        format!("the {}s are {}", self.noun, listed(labels.into_iter()))
    }

    fn by_key(&self) -> &HashMap<String, Vec<(&'a str, &'a str)>> {
        self.by_key.get_or_init(|| {
            let mut by_key: HashMap<_, Vec<_>> = HashMap::new();
            for &(id, label) in self.entries.iter().filter(|(_, label)| !label.trim().is_empty()) {
                by_key.entry(names::key(label)).or_default().push((id, label));
            }
            by_key
        })
    }
}

fn listed<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    let (total, mut bytes) = (names.len(), 0);
    let fits = |name: &String| {
        bytes += name.len();
        bytes <= MAX_LISTED_BYTES
    };
    let shown: Vec<_> = names.take(MAX_LISTED).map(quote).take_while(fits).collect();
    match total - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
