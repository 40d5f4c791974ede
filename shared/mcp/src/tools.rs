//! The tools: their descriptions, their arguments, and the function that runs each.

mod accept_finding;
mod apply_plan;
mod ask_designer;
mod export_design;
mod import_design;
mod list_rooms;
mod propose_change;
mod read_design;
mod review_design;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use charrette_formats::{ExportFormat, ImportFormat};
use futures::future::BoxFuture;
use itertools::Itertools;
use rmcp::model::{JsonObject, Tool};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{
    call::Call,
    failure::{Failure, Result},
    reply::Reply,
    text::shorten,
};

/// Parsers quote what they refuse, and that may be megabytes long.
const MAX_CAUSE_CHARS: usize = 400;

pub type Run = for<'a> fn(&'a Call, JsonObject) -> BoxFuture<'a, Result<Reply>>;

/// Each module is named after its tool, and has a `run` that takes its `Arguments`.
macro_rules! tools {
    ($($tool:ident),+) => {
        [$((stringify!($tool), |call, given| {
            Box::pin(async move { $tool::run(call, arguments(stringify!($tool), given)?).await })
        })),+]
    };
}

const TOOLS: [(&str, Run); 9] = tools![
    list_rooms,
    read_design,
    propose_change,
    ask_designer,
    apply_plan,
    import_design,
    review_design,
    accept_finding,
    export_design
];

static WITH_FILES: LazyLock<Vec<Tool>> = LazyLock::new(|| describe(true));
static WITHOUT_FILES: LazyLock<Vec<Tool>> = LazyLock::new(|| describe(false));

pub fn find(name: &str) -> Option<Run> {
    TOOLS.iter().find(|(known, _)| *known == name).map(|(_, run)| *run)
}

pub fn names() -> String {
    TOOLS.iter().map(|(name, _)| name).join(", ")
}

/// Always in the same order, so that a client's prompt cache holds.
pub fn list(has_files: bool) -> Vec<Tool> {
    if has_files { WITH_FILES.clone() } else { WITHOUT_FILES.clone() }
}

/// `tools.json`, with the lists that other crates own.
#[expect(clippy::expect_used, reason = "the file is compiled in, and the tests read it")]
fn describe(has_files: bool) -> Vec<Tool> {
    let mut tools: Vec<Value> = serde_json::from_str(include_str!("../tools.json")).expect("JSON");
    for tool in &mut tools {
        let name = tool["name"].clone();
        let fields = &mut tool["inputSchema"]["properties"];
        if name == "propose_change" {
            let component = &mut fields["proposal"]["properties"]["components"]["items"];
            let kinds = charrette_catalogue::kinds().iter().map(|kind| kind.id.as_str());
            component["properties"]["kind"]["enum"] = kinds.collect();
        } else if name == "export_design" {
            fields["format"]["enum"] = ExportFormat::ALL.map(ExportFormat::name).as_slice().into();
        } else if name == "import_design" {
            let formats = ImportFormat::titles();
            fields["text"]["description"] = format!("A file's contents: {formats}").into();
            if let Some(fields) = fields.as_object_mut().filter(|_| !has_files) {
                fields.shift_remove("path");
                tool["description"] = import_design::WITHOUT_FILES.into();
            }
        }
    }
    serde_json::from_value(tools.into()).expect("tools")
}

/// A null is an argument left out, as some models write every one.
fn arguments<A: DeserializeOwned>(tool: &str, mut given: JsonObject) -> Result<A> {
    given.retain(|_, value| !value.is_null());
    serde_path_to_error::deserialize(Value::Object(given))
        .map_err(|error| wrong_shape(tool, &error.to_string()))
}

fn wrong_shape(tool: &str, cause: &str) -> Failure {
    let cause = shorten(cause, MAX_CAUSE_CHARS);
    Failure::new(format!("Correct the arguments to match the schema of {tool}: {cause}"))
}
