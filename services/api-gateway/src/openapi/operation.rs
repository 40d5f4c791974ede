//! One route as an OpenAPI operation.

use charrette_formats::ExportFormat;
use http::StatusCode;
use prost_reflect::FieldDescriptor;
use serde_json::{Value, json};

use super::schemas::{Schemas, comment};
use crate::api::{Reply, RequestBody, Route, is_query_field};

const EVENTS: &str = "Server-sent events. A room sends `change` (Change), `comment` (Comment), \
    `room` (RoomInfo) and `presence` (Presence); a session sends `message` (Message), `session` \
    (Session), `stage` (StageEvent) and `partial` (PartialEvent). \
    An `error` event (Error) ends the stream. On a room's stream, `detached` \
    (Error) says that its session is gone, and the room's events go on.";

/// Worked out as it compiles, so that the gateway does not link the writers.
const EXPORT_TYPES: [&str; ExportFormat::ALL.len()] = {
    let (mut types, mut index) = ([""; ExportFormat::ALL.len()], 0);
    while index < types.len() {
        types[index] = ExportFormat::ALL[index].content_type();
        index += 1;
    }
    types
};

pub fn operation(route: &Route, schemas: &mut Schemas) -> Value {
    let rpc = &route.rpc;
    let description = comment(&rpc.parent_file(), rpc.path());
    let mut operation = json!({
        "operationId": rpc.name(),
        "summary": description.split_inclusive(". ").next().map(str::trim_end),
        "description": description,
        "tags": [rpc.parent_service().name().trim_end_matches("Service")],
        "parameters": parameters(route, schemas),
        "responses": responses(route, schemas),
    });
    match route.body {
        RequestBody::None => {}
        RequestBody::Json | RequestBody::LargeJson => {
            let input = rpc.input();
            let fields = input.fields().filter(|field| location(route, field).is_none());
            let schema = schemas.object(&input, fields);
            operation["requestBody"] = json!({"content": {"application/json": {"schema": schema}}});
        }
        RequestBody::File => {
            let content = file(&["application/octet-stream"]);
            operation["requestBody"] = json!({"required": true, "content": content});
        }
    }
    operation
}

/// Where in the URL a field of the request goes, if it goes there.
fn location(route: &Route, field: &FieldDescriptor) -> Option<&'static str> {
    if route.path_parameters().any(|name| name == field.json_name()) {
        return Some("path");
    }
    let in_query = match (route.reply, route.body) {
        (Reply::Events, _) => false,
        (_, RequestBody::Json | RequestBody::LargeJson) => field.name() == "wait",
        (_, RequestBody::None | RequestBody::File) => is_query_field(field),
    };
    in_query.then_some("query")
}

fn parameters(route: &Route, schemas: &mut Schemas) -> Vec<Value> {
    let parameter = |name: &str, location: &str, schema: Value| {
        let mut parameter = json!({"name": name, "in": location, "required": location == "path"});
        if let Some(description) = schema.get("description") {
            parameter["description"] = description.clone();
        }
        parameter["schema"] = schema;
        parameter
    };
    let text = |name, location, description| {
        parameter(name, location, json!({"type": "string", "description": description}))
    };

    let mut parameters: Vec<_> = (route.rpc.input().fields())
        .filter_map(|field| {
            Some(parameter(field.json_name(), location(route, &field)?, schemas.field(&field)))
        })
        .collect();
    if let Reply::Events = route.reply {
        parameters.push(text("after", "query", "The id of the last event that the caller has."));
        parameters.push(text("Last-Event-ID", "header", "As `after`, which it overrides."));
        if route.path_parameters().any(|name| name == "roomId") {
            let description =
                "Adds the events of this session of the room. Ids are then VERSION:CURSOR.";
            parameters.push(text("session", "query", description));
        }
    }
    parameters
}

fn responses(route: &Route, schemas: &mut Schemas) -> Value {
    let output = route.rpc.output();
    let mut resource = |field| match output.get_field_by_name(field) {
        Some(field) => schemas.field(&field),
        None => schemas.message(&output),
    };
    let mut responses = match route.reply {
        Reply::Json { status: StatusCode::NO_CONTENT, .. } => {
            json!({"204": {"description": comment(&output.parent_file(), output.path())}})
        }
        Reply::Json { status, field } => {
            let description = comment(&output.parent_file(), output.path());
            json!({status.as_str(): json_response(&description, resource(field))})
        }
        Reply::StartedTurn => json!({
            "200": json_response("With `wait`: the settled turn, failed or not.", resource("turn")),
            "202": json_response("The stored turn, which runs on by itself.", resource("turn")),
        }),
        Reply::File => json!({"200": {"description": "The file.", "content": file(&EXPORT_TYPES)}}),
        Reply::Events => {
            // The events' data is described by the schemas that the response message leads to.
            output.fields().for_each(|event| _ = schemas.field(&event));
            let content = json!({"text/event-stream": {"schema": {"type": "string"}}});
            json!({"200": {"description": EVENTS, "content": content}})
        }
    };
    responses["default"] = error_response();
    responses
}

pub fn json_response(description: &str, schema: Value) -> Value {
    json!({"description": description, "content": {"application/json": {"schema": schema}}})
}

pub fn error_response() -> Value {
    json!({"$ref": "#/components/responses/Error"})
}

fn file(content_types: &[&str]) -> Value {
    let entry = |content_type: &&str| {
        let media_type = content_type.split(';').next().unwrap_or_default();
        let schema = match media_type {
            "application/json" => json!({"type": "object"}),
            _ => json!({"type": "string", "format": "binary"}),
        };
        (media_type.to_owned(), json!({"schema": schema}))
    };
    content_types.iter().map(entry).collect()
}
