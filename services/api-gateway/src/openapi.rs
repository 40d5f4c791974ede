//! `/openapi.json`, generated from the route table and the contracts' descriptors.

mod operation;
mod schemas;

use std::sync::LazyLock;

use axum::response::IntoResponse;
use http::header::CONTENT_TYPE;
use serde_json::{Value, json};

use self::{
    operation::{error_response, json_response, operation},
    schemas::Schemas,
};
use crate::api::ROUTES;

static DOCUMENT: LazyLock<String> = LazyLock::new(|| document().to_string());

const DESCRIPTION: &str = "An AI system-design agent. Bodies are the proto3 JSON of the gRPC \
    messages, so 64-bit integers are written as strings. A token is needed only with sign-in on.";

pub async fn serve() -> impl IntoResponse {
    ([(CONTENT_TYPE, "application/json")], DOCUMENT.as_str())
}

fn document() -> Value {
    let mut schemas = Schemas::default();
    let mut paths = json!({
        "/healthz": public("Live", "Succeeds while the gateway is running."),
        "/readyz": public("Ready", "Succeeds when a turn can be served."),
        "/sign-in.json": public("GetSignIn", "Names the OIDC provider that the web app signs in at."),
        "/openapi.json": public("GetOpenApi", "Returns this document."),
    });
    for route in ROUTES.iter() {
        paths[route.path][route.method.as_str().to_lowercase()] = operation(route, &mut schemas);
    }
    let mut schemas = schemas.into_json();
    schemas["Error"] = error_schema();

    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "Charrette",
            "version": env!("CARGO_PKG_VERSION"),
            "description": DESCRIPTION,
            "license": {"name": "Apache-2.0", "identifier": "Apache-2.0"},
        },
        "security": [{"bearer": []}, {}],
        "paths": paths,
        "components": {
            "securitySchemes": {
                "bearer": {"type": "http", "scheme": "bearer", "bearerFormat": "JWT"},
            },
            "responses": {"Error": json_response("The request failed.", schemas::link("Error"))},
            "schemas": schemas,
        },
    })
}

fn public(id: &str, summary: &str) -> Value {
    json!({"get": {
        "operationId": id,
        "summary": summary,
        "tags": ["Gateway"],
        "security": [],
        "responses": {
            "200": json_response("OK", json!({"type": "object"})),
            "default": error_response(),
        },
    }})
}

fn error_schema() -> Value {
    let text = |description| json!({"type": "string", "description": description});
    json!({
        "type": "object",
        "required": ["error"],
        "properties": {"error": {
            "type": "object",
            "required": ["code", "reason", "message"],
            "properties": {
                "code": text("The name of a gRPC status code, such as FAILED_PRECONDITION."),
                "reason": text("A stable cause for programs, such as NO_PLAN."),
                "message": text("The cause, for people."),
            },
        }},
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn links<'a>(json: &'a Value, found: &mut Vec<&'a str>) {
        found.extend(json.get("$ref").and_then(Value::as_str));
        match json {
            Value::Object(fields) => fields.values().for_each(|value| links(value, found)),
            Value::Array(items) => items.iter().for_each(|item| links(item, found)),
            _ => {}
        }
    }

    #[test]
    fn every_link_resolves() {
        let (document, mut found) = (document(), Vec::new());
        links(&document, &mut found);
        assert!(found.contains(&"#/components/schemas/Edit.Tidy"));
        for link in found {
            assert!(document.pointer(&link[1..]).is_some(), "{link}");
        }
    }

    #[test]
    fn the_contracts_comments_become_descriptions() {
        let version = &document()["components"]["schemas"]["Room"]["properties"]["version"];
        assert_eq!(version["description"], "Rises by one with each change.");
        assert_eq!(version["type"], "string");
    }
}
