//! Which of the library's types a component is. A kind is broader than a type, and may be unset.

use charrette_designer::draft::{Component, Role};
use itertools::Itertools;

use super::{
    ids,
    lexicon::{Concept, concepts_in, type_named},
    library::{LIBRARY, PartType, Trait, part_type},
};

/// The type of a component that someone else may have drawn.
pub(super) fn classify(component: &Component) -> &'static PartType {
    within_kind(component).unwrap_or_else(|| inferred(component))
}

/// The likeliest type among those of the component's kind, if it states one.
fn within_kind(component: &Component) -> Option<&'static PartType> {
    let Component { name, kind, technology, kicker, role, .. } = component;
    let kind = charrette_catalogue::kind(kind)?;
    let types = || LIBRARY.part_types.iter();

    let patterns = LIBRARY.archetypes.iter().chain(&LIBRARY.capabilities);
    let parts = patterns.flat_map(|pattern| pattern.parts.iter()).filter(|it| it.name == *name);
    let in_library =
        types().filter(|it| it.name == *name).chain(parts.map(|it| part_type(&it.part_type)));
    let by_kicker = types().filter(|it| it.kicker() == kicker && *kicker != kind.kicker);
    let named = |text: &str| concepts_in(text).into_iter().rev().filter_map(Concept::part_type);
    let usual = types().sorted_by_key(|it| {
        (role.is_some_and(|role| role != it.role()), it.kicker() != kind.kicker)
    });

    let mut likeliest_first =
        by_kicker.chain(in_library).chain(named(name)).chain(named(technology)).chain(usual);
    likeliest_first.find(|it| it.category.kind == Some(kind))
}

fn inferred(Component { name, technology, kicker, role, .. }: &Component) -> &'static PartType {
    let role = role.unwrap_or_default();
    let mut part_types = LIBRARY.part_types.iter();
    let stated =
        part_types.clone().find(|part_type| part_type.kicker().eq_ignore_ascii_case(kicker));
    (stated.filter(|part_type| !part_type.is(Trait::Default)))
        .or_else(|| type_named(name, Some(role)).filter(|part_type| !part_type.is(Trait::Default)))
        .or(stated)
        .or_else(|| type_named(kicker, Some(role)))
        .or_else(|| type_named(technology, Some(role)))
        // A bare "Orders DB" has the default role, which says nothing.
        .or_else(|| type_named(name, None).filter(|_| role == Role::Compute))
        .or_else(|| {
            part_types.find(|part_type| part_type.role() == role && part_type.is(Trait::Default))
        })
        .unwrap_or_else(|| part_type(ids::SERVICE))
}
