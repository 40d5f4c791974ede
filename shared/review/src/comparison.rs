//! How a change to a design changes its findings.

use std::collections::{HashMap, HashSet};

use charrette_proto::design::v1::Finding;

/// The findings that a change adds, and those that it clears.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comparison {
    pub added: Vec<Finding>,
    pub cleared: Vec<Finding>,
}

impl Comparison {
    /// A finding that spreads to another component is added. One that only shrinks is not cleared.
    pub fn of(before: &[Finding], after: &[Finding]) -> Self {
        let (old, new) = (Index::of(before), Index::of(after));
        let is_added = |it: &&Finding| old.overlaps(it).all(|(shared, _)| shared < it.ids.len());
        let is_cleared = |it: &&Finding| {
            new.overlaps(it).all(|(shared, other)| shared < it.ids.len().min(other.ids.len()))
        };
        Self {
            added: after.iter().filter(is_added).cloned().collect(),
            cleared: before.iter().filter(is_cleared).cloned().collect(),
        }
    }
}

/// Findings by their rule and each of their components.
struct Index<'a> {
    findings: &'a [Finding],
    places: HashMap<(&'a str, &'a str), Vec<usize>>,
}

impl<'a> Index<'a> {
    fn of(findings: &'a [Finding]) -> Self {
        let mut places: HashMap<_, Vec<_>> = HashMap::new();
        for (place, finding) in findings.iter().enumerate() {
            for id in finding.ids.iter().collect::<HashSet<_>>() {
                places.entry((&*finding.rule, id.as_str())).or_default().push(place);
            }
        }
        Self { findings, places }
    }

    /// The findings of the same rule that share components with this one, and how many they share.
    fn overlaps(&self, finding: &Finding) -> impl Iterator<Item = (usize, &'a Finding)> {
        let mut shared: HashMap<usize, usize> = HashMap::new();
        for id in &finding.ids {
            let places = self.places.get(&(&*finding.rule, id.as_str())).into_iter().flatten();
            places.for_each(|&place| *shared.entry(place).or_default() += 1);
        }
        shared.into_iter().map(|(place, shared)| (shared, &self.findings[place]))
    }
}
