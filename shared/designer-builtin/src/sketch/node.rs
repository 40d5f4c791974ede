//! One component of a sketch: what type it is, and what it is built with.

use charrette_catalogue::Technology;
use charrette_designer::draft::{Component, Role};

use crate::{
    lexicon::{technologies_in, without_technologies},
    library::PartType,
    typing::classify,
};

#[derive(Clone)]
pub(crate) struct Node {
    /// For a node on the canvas, the id is its ref.
    pub component: Component,
    pub part_type: &'static PartType,
    pub on_canvas: bool,
    pub removed: bool,
    /// Its technology is the designer's default, which gives way to the user's choice.
    pub has_default: bool,
    /// Connections on the canvas that the room's summary leaves out.
    pub(super) unlisted_links: usize,
    /// The name without the technologies in it, for a drawn component that has no field for them.
    pub(super) alias: Option<String>,
}

impl Node {
    pub(super) fn new(component: Component, part_type: &'static PartType) -> Self {
        Self {
            component,
            part_type,
            on_canvas: false,
            removed: false,
            has_default: false,
            unlisted_links: 0,
            alias: None,
        }
    }

    /// A component of the undrawn plan.
    pub(super) fn planned(mut component: Component) -> Self {
        let part_type = classify(&component);
        let kind = charrette_catalogue::kind(&component.kind);
        // A default kicker is left to the server, so that it follows a change of technology.
        if component.kicker == component.technology
            || kind.is_some_and(|kind| kind.kicker == component.kicker)
        {
            component.kicker.clear();
        }
        Self::new(component, part_type)
    }

    /// A component on the canvas. A technology that only its name or kicker gives is taken from there.
    pub(super) fn drawn(mut component: Component) -> Self {
        let part_type = classify(&component);
        let mut alias = None;
        if component.technology.is_empty() && component.kind.is_empty() {
            let named = technologies_in(&component.name);
            alias = Some(without_technologies(&component.name))
                .filter(|alias| !alias.is_empty() && !named.is_empty());
            let kicker = charrette_catalogue::technology(&component.kicker);
            component.technology =
                kicker.map_or_else(|| technology_field(&named), |it| it.name.clone());
        }
        Self { on_canvas: true, alias, ..Self::new(component, part_type) }
    }

    pub fn role(&self) -> Role {
        self.component.role.unwrap_or_else(|| self.part_type.role())
    }

    /// The technologies of the catalogue that it is built with.
    pub fn technologies(&self) -> Vec<&'static Technology> {
        self.technology_items().flat_map(known_technologies).collect()
    }

    /// The items of its `technology` field, those that the catalogue lacks included.
    pub fn technology_items(&self) -> impl Iterator<Item = &str> {
        self.component.technology.split(',').map(str::trim).filter(|item| !item.is_empty())
    }
}

/// The technologies in one item of the field, such as "Go" or "PostgreSQL 16".
pub(crate) fn known_technologies(item: &str) -> Vec<&'static Technology> {
    charrette_catalogue::technology(item).map_or_else(|| technologies_in(item), |it| vec![it])
}

pub(crate) fn technology_field(technologies: &[&Technology]) -> String {
    technologies.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(", ")
}
