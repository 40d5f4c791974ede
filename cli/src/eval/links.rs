//! Which of the links that a request states are in a plan.
//!
//! Each stated end is matched to a component of its own. So "orders" is not both the Order Service
//! and the Orders DB, and one shared database does not pass for four.

use std::cmp::Reverse;

use charrette_catalogue::kind_of;
use charrette_proto::design::v1::{Component, End, Plan, end::Target};
use itertools::Itertools;

use super::case::{Link, Phrase};

/// For each stated end, the index of its component.
type Assignment = Vec<Option<usize>>;

/// A component's name, technology, kicker and kind.
pub fn title(component: &Component) -> String {
    let Component { name, technology, kicker, .. } = component;
    let kind = kind_of(component.kind()).map_or("", |kind| &kind.kicker);
    format!("{name} {technology} {kicker} {kind}")
}

/// For each stated link, whether the plan has it, in that direction.
pub fn kept(stated: &[Link], aliases: &[Phrase], plan: &Plan) -> Vec<bool> {
    let mut parts = Parts::of(plan);
    let drawn: Vec<_> = plan
        .connections
        .iter()
        .filter_map(|it| Some((parts.index(it.from.as_ref()?)?, parts.index(it.to.as_ref()?)?)))
        .collect();
    let ends = stated.iter().flat_map(|link| [&link.from, &link.to]).unique().collect_vec();
    let candidates = ends.iter().map(|end| parts.matching(end, aliases)).collect_vec();

    let results = |assignment: &Assignment| -> Vec<bool> {
        let part = |end: &String| assignment[ends.iter().position(|it| *it == end)?];
        let is_drawn = |link: &Link| {
            part(&link.from).zip(part(&link.to)).is_some_and(|it| drawn.contains(&it))
        };
        stated.iter().map(is_drawn).collect()
    };
    let score = |assignment: &Assignment| results(assignment).into_iter().filter(|it| *it).count();
    results(&assign(&candidates, score))
}

/// Lets the ends with least choice choose first, then moves or swaps ends while that raises the score.
fn assign(candidates: &[Vec<usize>], score: impl Fn(&Assignment) -> usize) -> Assignment {
    let mut best: Assignment = vec![None; candidates.len()];
    for end in (0..candidates.len()).sorted_by_key(|&end| candidates[end].len()) {
        best[end] = candidates[end].iter().copied().find(|&part| !best.contains(&Some(part)));
    }
    let moved = |assignment: &Assignment, end: usize, part: usize| {
        let mut next = assignment.clone();
        next[end] = Some(part);
        if let Some(other) =
            assignment.iter().position(|it| *it == Some(part)).filter(|it| *it != end)
        {
            next[other] = candidates[other].iter().copied().find(|&it| !next.contains(&Some(it)));
        }
        next
    };
    loop {
        let moves = candidates
            .iter()
            .enumerate()
            .flat_map(|(end, parts)| parts.iter().map(move |&it| (end, it)));
        let present = score(&best);
        let better =
            moves.map(|(end, part)| moved(&best, end, part)).find(|it| score(it) > present);
        match better {
            Some(better) => best = better,
            None => return best,
        }
    }
}

/// The plan's components, and those of the room that its connections end on.
struct Parts(Vec<Part>);

struct Part {
    target: Target,
    name: Vec<String>,
    title: Vec<String>,
}

impl Parts {
    fn of(plan: &Plan) -> Self {
        let part = |it: &Component| Part {
            target: Target::ComponentId(it.id.clone()),
            name: words(&it.name),
            title: words(&title(it)),
        };
        Self(plan.components.iter().map(part).collect())
    }

    fn index(&mut self, end: &End) -> Option<usize> {
        let target = end.target.clone()?;
        self.0.iter().position(|part| part.target == target).or_else(|| {
            self.0.push(Part { target, name: words(&end.name), title: words(&end.name) });
            Some(self.0.len() - 1)
        })
    }

    /// The parts that have a word starting with each word of one of the end's spellings. Those
    /// that match by name alone come first, and then the shorter names.
    fn matching(&self, end: &str, aliases: &[Phrase]) -> Vec<usize> {
        let listed = aliases.iter().find(|Phrase(all)| all.split('|').next() == Some(end));
        let spellings = listed.map_or(end, |Phrase(all)| all).split('|').map(words).collect_vec();
        let is_in = |text: &[String]| {
            let has = |word: &String| text.iter().any(|it| it.starts_with(word));
            spellings.iter().any(|spelling| !spelling.is_empty() && spelling.iter().all(has))
        };
        let found = self.0.iter().positions(|part| is_in(&part.title));
        found
            .sorted_by_key(|&it| (Reverse(is_in(&self.0[it].name)), self.0[it].name.len()))
            .collect()
    }
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use charrette_proto::design::v1::Connection;

    use super::*;

    /// Which stated links a plan keeps. A drawn end is `Name` or `Name/Technology`.
    fn check(stated: &[&str], drawn: &[&str]) -> Vec<bool> {
        let parse = |links: &[&str]| {
            links.iter().map(|it| Link::try_from(it.to_string()).unwrap()).collect_vec()
        };
        let drawn = parse(drawn);
        let component = |id: &String| {
            let (name, technology) = id.split_once('/').unwrap_or((id, ""));
            Component {
                id: id.clone(),
                name: name.into(),
                technology: technology.into(),
                ..Component::default()
            }
        };
        let end = |id: &String| {
            Some(End { target: Some(Target::ComponentId(id.clone())), name: String::new() })
        };
        let plan = Plan {
            components: drawn
                .iter()
                .flat_map(|it| [&it.from, &it.to])
                .unique()
                .map(component)
                .collect(),
            connections: drawn
                .iter()
                .map(|it| Connection {
                    from: end(&it.from),
                    to: end(&it.to),
                    ..Connection::default()
                })
                .collect(),
            ..Plan::default()
        };
        kept(&parse(stated), &[Phrase("web shop|storefront".into())], &plan)
    }

    #[test]
    fn an_end_matches_by_name_alias_or_technology_and_direction_counts() {
        let drawn = ["Storefront -> Edge/Kong", "Orders -> Edge/Kong"];
        assert_eq!(check(&["web shop -> kong", "kong -> order"], &drawn), [true, false]);
    }

    #[test]
    fn one_component_is_not_two_stated_ends() {
        let stated = ["cart -> postgres|cart db", "order -> postgres|order db"];
        let shared = ["Cart -> DB/PostgreSQL", "Orders -> DB/PostgreSQL"];
        assert_eq!(check(&stated, &shared).iter().filter(|it| **it).count(), 1);
    }

    #[test]
    fn ends_with_like_names_go_to_the_components_that_have_their_links() {
        let drawn = [
            "Kafka -> Search Query Service",
            "Search Query Service -> Search/OpenSearch",
            "Job -> Search Admin",
        ];
        assert_eq!(check(&["kafka -> search", "search -> opensearch"], &drawn), [true, true]);
    }
}
