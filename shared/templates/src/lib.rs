//! The starter diagrams. Each is a file in `diagrams/`; the canvas places and sizes its nodes.

mod file;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use charrette_proto::canvas::v1::Room;

/// A diagram that a new room can start from.
#[derive(Debug)]
pub struct Template {
    /// What `POST /v1/rooms` takes as `template`.
    pub id: &'static str,
    /// The name shown in a list of templates.
    pub title: String,
    /// One sentence on what the design does.
    pub description: String,
    /// The diagram, without positions or sizes, and its document.
    pub room: Room,
}

macro_rules! sources {
    ($($id:literal),* $(,)?) => {
        [$(($id, include_str!(concat!("../diagrams/", $id, ".toml")))),*]
    };
}

const SOURCES: [(&str, &str); 13] = sources![
    "microservices",
    "ci-cd",
    "event-driven",
    "web-app",
    "cqrs",
    "saga",
    "async-jobs",
    "streaming",
    "real-time-messaging",
    "multi-region",
    "rag",
    "media-upload",
    "observability",
];

#[expect(clippy::panic, reason = "the files are compiled in, and every test reads them all")]
static TEMPLATES: LazyLock<Vec<Template>> = LazyLock::new(|| {
    let read = |(id, source)| {
        file::read(id, source).unwrap_or_else(|cause| panic!("template {id}: {cause}"))
    };
    SOURCES.into_iter().map(read).collect()
});

/// Every template, in the order in which they are offered.
pub fn all() -> &'static [Template] {
    &TEMPLATES
}

/// The template with this id.
pub fn find(id: &str) -> Option<&'static Template> {
    all().iter().find(|template| template.id == id)
}
