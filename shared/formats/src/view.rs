//! What each kind of writer needs of a view.

use std::collections::HashMap;

use charrette_diagram::{graph::is_component, look, quote, views::Parts};
use charrette_proto::{
    canvas::v1::Room,
    design::v1::{Flow, View, view::Subject},
};
use charrette_render::{Step, ViewMarks};
use charrette_view::{Request, Shown, select};

use crate::error::ExportError;

fn resolve(room: &Room, request: &Request) -> Result<View, ExportError> {
    charrette_view::resolve(room, request).map_err(|cause| ExportError::View(cause.to_string()))
}

/// What the request shows, or `None` if it asks for the room as it is.
pub fn shown(room: &Room, request: &Request) -> Result<Option<Shown>, ExportError> {
    (!request.is_empty()).then(|| Ok(select(room, resolve(room, request)?))).transpose()
}

/// Writes the flow that the request names, or the first, less what it hides and collapses.
pub fn write_flow(
    room: &Room,
    request: &Request,
    write: fn(&Room, &Flow) -> String,
) -> Result<String, ExportError> {
    let first = room.flows.first().ok_or(ExportError::NoFlows)?;
    let name = request.view.trim();
    let no_flow = || {
        let flows = Parts::of(room).flows.list("");
        ExportError::View(format!("the view {} is not `flow:TITLE`; {flows}", quote(name)))
    };
    let is_known = name.is_empty()
        || charrette_diagram::views::parse(name).is_some()
        || !room.views.is_empty();
    let mut view = if is_known { resolve(room, request)? } else { return Err(no_flow()) };
    let flow = match &view.subject {
        None if name.is_empty() => first,
        Some(Subject::Flow(id)) => room.flows.iter().find(|it| it.id == *id).ok_or_else(no_flow)?,
        _ => return Err(no_flow()),
    };
    if view.hidden.is_empty() && view.collapsed.is_empty() {
        return Ok(write(room, flow));
    }

    view.subject = Some(Subject::Flow(flow.id.clone()));
    let Shown { room: mut smaller, steps, .. } = select(room, view);
    let mut flow = smaller.flows.pop().ok_or_else(|| {
        ExportError::View(format!("the view leaves no step of the flow {}", quote(&flow.title)))
    })?;
    // A sequence numbers its steps itself, so it must not fall back on the numbered labels.
    smaller.edges.iter_mut().for_each(|edge| edge.label.clear());
    flow.steps.iter_mut().zip(steps).for_each(|(step, shown)| step.text = shown.text);
    Ok(write(&smaller, &flow))
}

/// How a picture tells apart the parts of a view of `whole`.
pub fn marks(whole: &Room, shown: &Shown) -> ViewMarks {
    let components = whole.nodes.iter().filter(|node| is_component(node));
    let roles: HashMap<_, _> = components.map(|node| (&node.id, look::role_of(node))).collect();
    let boxes = shown.boxes.iter().map(|it| {
        (it.id.clone(), it.members.iter().filter_map(|id| roles.get(id).copied()).collect())
    });
    let steps = (shown.steps.iter()).map(|step| Step {
        route: format!("{} → {}", step.from, step.to),
        text: step.text.clone(),
    });
    ViewMarks {
        boxes: boxes.collect(),
        neighbours: shown.neighbours.iter().cloned().collect(),
        steps: steps.collect(),
    }
}
