//! Records which technologies were chosen: one decision for each type of component, which a later
//! choice for that type supersedes.

use charrette_catalogue::Technology;
use charrette_designer::{Context, draft::Decision};
use itertools::Itertools;

use crate::{
    lexicon::{Concept, technologies_in},
    library::{LIBRARY, PartType},
    reading::Reading,
    sketch::{Id, Sketch},
    words::listed,
};

const NAMED: &str = "Named in the request";
const MOST_ALTERNATIVES: usize = 2;

/// Brings the decisions up to date for each type whose technologies differ from `before`.
pub(super) fn record(sketch: &mut Sketch, before: &Sketch, reading: &Reading, context: &Context) {
    let used = |sketch: &Sketch| -> Vec<&Technology> {
        sketch.ids().flat_map(|id| sketch.nodes[id].technologies()).collect()
    };
    let (drawn, still_used) = (Sketch::of_room(context), used(sketch));
    for part_type in &LIBRARY.part_types {
        let (old, new) = (stack(before, part_type), stack(sketch, part_type));
        if old == new {
            continue;
        }
        let title = title(part_type);
        let drawn_with = drawn.of_type(part_type).flat_map(|id| drawn.nodes[id].technologies());
        let given_up: Vec<_> = drawn_with.filter(|it| !still_used.contains(it)).collect();
        let is_void = |decision: &&Decision| {
            let has_left = |it: &&'static Technology| {
                given_up.contains(it) || is_left_by_its_own(decision, it, part_type, &drawn, sketch)
            };
            decision.title != title && technologies_in(&decision.choice).iter().any(has_left)
        };
        // One with the same title is superseded without being named.
        let latest_first = || context.room.decisions.iter().rev();
        let recorded =
            latest_first().find(is_void).or_else(|| latest_first().find(|it| it.title == title));
        let was_planned = before.decisions.iter().any(|decision| decision.title == title);
        sketch.decisions.retain(|decision| decision.title != title);

        let has_new_choice = new.iter().any(|it| !old.contains(it));
        let (choice, about): (String, Vec<Id>) = match &new[..] {
            [] if recorded.is_some() => ("Left open".into(), sketch.of_type(part_type).collect()),
            [_, ..] if has_new_choice || was_planned || recorded.is_some() => {
                (choice(sketch, &new), new.iter().map(|(id, _)| *id).collect())
            }
            _ => continue,
        };
        let chosen: Vec<_> = about.iter().flat_map(|&id| sketch.nodes[id].technologies()).collect();
        let rationale = match given_up.iter().map(|it| &it.name).unique().collect_vec() {
            names if names.is_empty() => NAMED.to_owned(),
            names => format!("Asked for in place of {}", listed(names)),
        };
        let earlier = given_up.iter().map(|it| it.name.clone());
        let others = alternatives(part_type, &chosen, reading);
        let decision = Decision {
            supersedes: recorded
                .map(|it| it.title.clone())
                .filter(|it| *it != title)
                .unwrap_or_default(),
            title,
            choice,
            rationale,
            alternatives: earlier.chain(others).unique().take(MOST_ALTERNATIVES).collect(),
            nodes: Vec::new(),
        };
        sketch.decide(decision, about);
    }
}

/// Whether a component of this type that a decision is about had the technology, and none has now.
fn is_left_by_its_own(
    decision: &Decision,
    technology: &'static Technology,
    part_type: &'static PartType,
    drawn: &Sketch,
    sketch: &Sketch,
) -> bool {
    let is_user = |sketch: &Sketch, id: Id| {
        decision.nodes.contains(&sketch.nodes[id].component.id) && sketch.uses(id, technology)
    };
    drawn.of_type(part_type).any(|id| is_user(drawn, id))
        && !sketch.ids().any(|id| is_user(sketch, id))
}

/// The decision for the platforms that a design is hosted on.
pub(super) fn hosting(
    part_type: &PartType,
    platforms: &[&'static Technology],
    reading: &Reading,
) -> Decision {
    Decision {
        title: title(part_type),
        choice: listed(platforms.iter().map(|platform| &platform.name)),
        rationale: NAMED.into(),
        alternatives: alternatives(part_type, platforms, reading),
        ..Decision::default()
    }
}

fn title(part_type: &PartType) -> String {
    format!("{} technology", part_type.kicker())
}

/// The components of a type that have a technology other than a default, each with it.
fn stack(sketch: &Sketch, part_type: &'static PartType) -> Vec<(Id, String)> {
    let chosen = sketch.of_type(part_type).filter(|&id| !sketch.nodes[id].has_default);
    let all = chosen.map(|id| (id, sketch.nodes[id].component.technology.clone()));
    all.filter(|(_, technology)| !technology.is_empty()).collect()
}

/// "PostgreSQL", or "PostgreSQL for Order DB; MongoDB for Product DB" if they differ.
fn choice(sketch: &Sketch, stack: &[(Id, String)]) -> String {
    let technologies = stack.iter().map(|(_, technology)| technology).unique().collect_vec();
    if let [only] = technologies[..] {
        return only.clone();
    }
    let uses = technologies.into_iter().map(|technology| {
        let users = stack.iter().filter(|(_, it)| it == technology).map(|(id, _)| sketch.name(*id));
        format!("{technology} for {}", listed(users))
    });
    uses.collect_vec().join("; ")
}

/// The best-known technologies of the type that were neither chosen nor ruled out.
fn alternatives(part_type: &PartType, chosen: &[&Technology], reading: &Reading) -> Vec<String> {
    let is_ruled_out = |technology: &Technology| {
        reading
            .unwanted
            .iter()
            .any(|it| matches!(it, Concept::Technology(_, it) if *it == technology))
    };
    let all = part_type.category.technologies.iter();
    let open = all.filter(|it| !chosen.contains(it) && !is_ruled_out(it));
    open.take(MOST_ALTERNATIVES).map(|it| it.name.clone()).collect()
}
