//! From a room to the typed document that fills an empty Liveblocks room.

use charrette_proto::canvas::v1::Room;
use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    lazy::Object,
    reactflow::{self, Document},
};

#[derive(Serialize)]
#[serde(tag = "liveblocksType", content = "data")]
enum Live<T> {
    #[serde(rename = "LiveObject")]
    Object(T),
    #[serde(rename = "LiveMap")]
    Map(T),
    #[serde(rename = "LiveList")]
    List(T),
}

#[derive(Serialize)]
struct Root<F> {
    flow: Live<F>,
}

#[derive(Serialize)]
struct Flow<'a, N, E, D> {
    #[serde(skip_serializing_if = "str::is_empty")]
    title: &'a str,
    nodes: Live<N>,
    edges: Live<E>,
    #[serde(skip_serializing_if = "Option::is_none")]
    document: Option<Live<D>>,
}

/// Lists, since Liveblocks limits the size of an object with all the plain values in it.
#[derive(Serialize)]
struct Lists<F, D, S> {
    flows: Live<F>,
    decisions: Live<D>,
    sections: Live<S>,
}

pub fn write(room: &Room) -> serde_json::Result<String> {
    let document = Document::of(room).map(|Document { flows, decisions, sections }| Lists {
        flows: Live::List(flows),
        decisions: Live::List(decisions),
        sections: Live::List(sections),
    });
    let flow = Flow {
        title: &room.title,
        nodes: Live::Map(Object(|| reactflow::nodes(room).map(entry))),
        edges: Live::Map(Object(|| reactflow::edges(room).map(entry))),
        document: document.map(Live::Object),
    };
    Ok(serde_json::to_string(&Live::Object(Root { flow: Live::Object(flow) }))? + "\n")
}

/// Edits to different fields of `data` or `style` merge. A `position` is replaced whole.
fn entry(mut element: Value) -> (Value, Live<Value>) {
    for name in ["data", "style"] {
        if let Some(fields) = element.get_mut(name) {
            *fields = json!(Live::Object(fields.take()));
        }
    }
    (element["id"].clone(), Live::Object(element))
}
