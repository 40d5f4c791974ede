//! Fitting an imported document in beside the room's.

use std::collections::{HashMap, HashSet};
use std::mem;

use charrette_proto::canvas::v1::Room;

use crate::change::editor::Editor;
use crate::document::{Titled, is_accepted, same_title, title_key};
use crate::lists::Item;
use crate::{limits, quote, views};

/// Leaves out the sections that the room already has, numbers the titles that it uses for something
/// else, and replaces the ids that are taken or unfit.
pub(super) fn make_way(
    room: &Room,
    diagram: &mut Room,
    editor: &mut Editor,
    warnings: &mut Vec<String>,
) {
    diagram.sections.retain(|new| {
        !room.sections.iter().any(|old| old.text == new.text && same_title(&old.title, &new.title))
    });
    number_titles(room.flows.iter(), diagram.flows.iter_mut(), warnings);
    number_titles(room.sections.iter(), diagram.sections.iter_mut(), warnings);
    number_titles(room.views.iter(), diagram.views.iter_mut(), warnings);
    let accepted = diagram.decisions.iter_mut().filter(|new| is_accepted(new));
    number_titles(room.decisions.iter().filter(|old| is_accepted(old)), accepted, warnings);

    let elements = (diagram.nodes.iter().map(Item::id))
        .chain(diagram.edges.iter().map(Item::id))
        .chain(diagram.groups.iter().map(Item::id));
    let mut taken: HashSet<_> = elements.map(str::to_owned).collect();
    // Gives the id that it had.
    let mut claim = |id: &mut String, prefix: char| {
        let mut new = id.clone();
        while editor.is_taken(&new)
            || limits::check_id("the id", &new).is_err()
            || !taken.insert(new.clone())
        {
            new = editor.new_id(prefix);
        }
        mem::replace(id, new)
    };
    let mut flow_ids = HashMap::new();
    for flow in &mut diagram.flows {
        let old = claim(&mut flow.id, 'f');
        flow_ids.entry(old).or_insert_with(|| flow.id.clone());
    }
    for view in &mut diagram.views {
        claim(&mut view.id, 'v');
        if let Some(id) = views::flow_mut(view)
            && let Some(new) = flow_ids.get(id)
        {
            id.clone_from(new);
        }
    }
    diagram.sections.iter_mut().for_each(|section| _ = claim(&mut section.id, 's'));
    let mut new_ids = HashMap::new();
    for decision in &mut diagram.decisions {
        let old = claim(&mut decision.id, 'd');
        new_ids.entry(old).or_insert_with(|| decision.id.clone());
    }
    for decision in diagram.decisions.iter_mut().filter(|it| !it.superseded_by.is_empty()) {
        if let Some(new) = new_ids.get(&decision.superseded_by) {
            decision.superseded_by.clone_from(new);
        }
    }
}

/// Makes "Risks" into "Risks (2)" where one of `own` has that title.
fn number_titles<'a, T: Titled + 'a>(
    own: impl Iterator<Item = &'a T>,
    incoming: impl Iterator<Item = &'a mut T>,
    warnings: &mut Vec<String>,
) {
    const SPACE_FOR_NUMBER: usize = 8;
    let own: HashSet<_> = own.map(|part| title_key(part.title())).collect();
    let incoming: Vec<_> = incoming.collect();
    let mut taken = own.clone();
    taken.extend(incoming.iter().map(|part| title_key(part.title())));
    for part in incoming.into_iter().filter(|part| own.contains(&title_key(part.title()))) {
        let start = part.title().trim().chars().take(limits::MAX_LABEL_CHARS - SPACE_FOR_NUMBER);
        let start: String = start.collect();
        let mut numbered = (2..).map(|number| format!("{start} ({number})"));
        let title = numbered.find(|title| taken.insert(title_key(title))).unwrap_or_default();
        let (old, new) = (quote(part.title()), quote(&title));
        warnings.push(format!("Imported {old} as {new}: the room has that title already."));
        *part.title_mut() = title;
    }
}
