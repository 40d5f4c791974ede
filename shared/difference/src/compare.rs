//! The difference between two rooms, as a list.

mod fields;
mod words;

use charrette_proto::canvas::v1::{Action, Difference, ElementChange, FieldChange, Room, Subject};
use charrette_proto::diagram::v1::Origin;

use self::fields::Comparison;
pub(crate) use self::fields::word;
use crate::labels::{Labels, Name};
use crate::matching::{Matching, Pairs};

/// What was added, removed and changed on the way from `old` to `new`.
///
/// Positions, sizes, routes, origins and the title are no difference, and nor is a default that one
/// room leaves unset and the other spells out.
pub fn compare(old: &Room, new: &Room) -> Difference {
    let matching = Matching::new(old, new);
    let labels = [Labels::of(old), Labels::of(new)];
    let of = Comparison { matching: &matching, old: &labels[0], new: &labels[1] };
    let mut list = List { labels: &labels, changes: Vec::new() };

    list.add(
        &matching.nodes,
        |it, _| (&it.id, Name::of_node(it), it.origin.as_ref()),
        |old, new| of.nodes(old, new),
    );
    list.add(
        &matching.edges,
        |it, labels| (&it.id, labels.name(it), it.origin.as_ref()),
        |old, new| of.edges(old, new),
    );
    list.add(
        &matching.groups,
        |it, _| (&it.id, Name::new(Subject::Group, &it.label), None),
        |old, new| of.groups(old, new),
    );
    list.add(
        &matching.flows,
        |it, _| (&it.id, Name::new(Subject::Flow, &it.title), None),
        |old, new| of.flows(old, new),
    );
    list.add(
        &matching.decisions,
        |it, _| (&it.id, Name::new(Subject::Decision, &it.title), None),
        |old, new| of.decisions(old, new),
    );
    list.add(
        &matching.sections,
        |it, _| (&it.id, Name::new(Subject::Section, &it.title), None),
        fields::sections,
    );
    Difference { summary: words::summary(&list.changes), changes: list.changes }
}

/// An element's id, name and origin.
type Description<'a> = (&'a String, Name, Option<&'a Origin>);

struct List<'a> {
    /// The older room's, then the newer's.
    labels: &'a [Labels<'a>; 2],
    changes: Vec<ElementChange>,
}

impl List<'_> {
    /// Lists additions, then removals, then changes.
    fn add<'a, T>(
        &mut self,
        pairs: &Pairs<'a, T>,
        describe: fn(&'a T, &Labels) -> Description<'a>,
        differences: impl Fn(&T, &T) -> Vec<FieldChange>,
    ) {
        let [old_labels, new_labels] = self.labels;
        for new in pairs.added() {
            self.changes.push(change(Action::Added, describe(new, new_labels), "", Vec::new()));
        }
        for old in pairs.removed() {
            let old = describe(old, old_labels);
            let id = old.0;
            self.changes.push(change(Action::Removed, old, id, Vec::new()));
        }
        for (old, new) in pairs.both() {
            let fields = differences(old, new);
            if !fields.is_empty() {
                let (old_id, ..) = describe(old, old_labels);
                self.changes.push(change(
                    Action::Changed,
                    describe(new, new_labels),
                    old_id,
                    fields,
                ));
            }
        }
    }
}

fn change(
    action: Action,
    (id, name, origin): Description,
    old_id: &str,
    fields: Vec<FieldChange>,
) -> ElementChange {
    ElementChange {
        action: action.into(),
        subject: name.subject.into(),
        id: id.clone(),
        old_id: old_id.to_owned(),
        text: words::sentence(action, &name.phrase, &fields),
        name: name.plain,
        fields,
        file: origin.map(|origin| origin.file.clone()).unwrap_or_default(),
        line: origin.map_or(0, |origin| origin.line),
    }
}
