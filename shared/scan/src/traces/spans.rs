//! The spans in OTLP JSON: one export, or one on each line as the Collector writes them.

use std::{
    borrow::Cow,
    hash::{DefaultHasher, Hash, Hasher},
    rc::Rc,
};

use serde::Deserialize;
use serde_json::{error::Category, value::RawValue};

use crate::{
    context::{Context, ITEM_BYTES, Result, TooLarge},
    files::File,
    system::Place,
};

pub struct Span {
    pub id: Option<u64>,
    pub parent: Option<u64>,
    pub service: Rc<Service>,
    pub role: Role,
    pub peer: Option<Peer>,
    /// Of what it called. Empty if unknown.
    pub address: String,
    pub place: Place,
}

pub struct Service {
    pub name: String,
    pub language: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Client,
    Producer,
    Consumer,
    Other,
}

pub enum Peer {
    Database { system: String },
    Broker { system: String },
}

/// Any of the levels above a span. Each is parsed when it is reached, which keeps memory low.
#[derive(Deserialize)]
struct Level<'a> {
    #[serde(borrow)]
    resource: Option<RawSpan<'a>>,
    #[serde(borrow, default, rename = "resourceSpans", alias = "resource_spans")]
    #[serde(
        alias = "scopeSpans",
        alias = "scope_spans",
        alias = "instrumentationLibrarySpans",
        alias = "spans"
    )]
    children: Vec<&'a RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RawSpan<'a> {
    #[serde(borrow, alias = "trace_id")]
    trace_id: Cow<'a, str>,
    #[serde(borrow, alias = "span_id")]
    span_id: Cow<'a, str>,
    #[serde(borrow, alias = "parent_span_id")]
    parent_span_id: Option<Cow<'a, str>>,
    #[serde(borrow)]
    kind: Option<&'a RawValue>,
    #[serde(borrow)]
    attributes: Vec<Attribute<'a>>,
}

#[derive(Deserialize)]
struct Attribute<'a> {
    #[serde(borrow)]
    key: Cow<'a, str>,
    #[serde(borrow)]
    value: Option<AnyValue<'a>>,
}

#[derive(Deserialize)]
struct AnyValue<'a> {
    #[serde(borrow, default, rename = "stringValue", alias = "string_value")]
    text: Cow<'a, str>,
}

enum Fault {
    TooLarge,
    Json { line: usize, category: Category },
}

/// A file with a fault has no spans, and gets a warning.
pub fn read(file: File, cx: &mut Context) -> Result<Vec<Span>> {
    let text = cx.text(file)?;
    let place = Place::new(file.path, 1);
    let mut reader = Reader { text: &text, offset: 0, place, spans: Vec::new() };
    match reader.exports(cx) {
        Ok(()) => Ok(reader.spans),
        Err(Fault::TooLarge) => Err(TooLarge),
        Err(Fault::Json { line, category }) => {
            // The parser's own message would quote the value.
            let cause = match category {
                Category::Data => "this is not a trace in OTLP JSON",
                Category::Eof => "the JSON ends too soon",
                Category::Syntax | Category::Io => "this is not valid JSON",
            };
            cx.reject(&Place::new(file.path, line), cause);
            Ok(Vec::new())
        }
    }
}

struct Reader<'a> {
    text: &'a str,
    /// How far lines have been counted, and the place there.
    offset: usize,
    place: Place,
    spans: Vec<Span>,
}

impl<'a> Reader<'a> {
    fn exports(&mut self, cx: &mut Context) -> std::result::Result<(), Fault> {
        for export in serde_json::Deserializer::from_str(self.text).into_iter::<Level>() {
            let export =
                export.map_err(|it| Fault::Json { line: it.line(), category: it.classify() })?;
            for resource in export.children {
                let Level { resource, children } = self.parse(resource)?;
                let resource = resource.unwrap_or_default();
                let name =
                    resource.attribute(&["service.name"]).unwrap_or("unknown_service").to_owned();
                let language =
                    resource.attribute(&["telemetry.sdk.language"]).unwrap_or_default().to_owned();
                let service = Rc::new(Service { name, language });
                for scope in children {
                    for span in self.parse::<Level>(scope)?.children {
                        let span = self.parse::<RawSpan>(span)?.finish(&service, &self.place);
                        cx.spend(2 * ITEM_BYTES + service.name.len())
                            .map_err(|_| Fault::TooLarge)?;
                        self.spans.push(span);
                    }
                }
            }
        }
        Ok(())
    }

    /// Parses a part of the text, and moves the place on to it.
    fn parse<T: Deserialize<'a>>(&mut self, part: &'a RawValue) -> std::result::Result<T, Fault> {
        let offset = part.get().as_ptr().addr() - self.text.as_ptr().addr();
        let passed = self.text.get(self.offset..offset).unwrap_or_default();
        self.place.line += passed.matches('\n').count() as u32;
        self.offset = offset;
        serde_json::from_str(part.get()).map_err(|error| Fault::Json {
            line: self.place.line as usize + error.line().saturating_sub(1),
            category: error.classify(),
        })
    }
}

impl RawSpan<'_> {
    /// The first of these attributes that it has. The conventions have renamed most of them.
    fn attribute(&self, keys: &[&str]) -> Option<&str> {
        keys.iter().find_map(|key| {
            let value = self.attributes.iter().find(|it| it.key == *key)?.value.as_ref()?;
            Some(&*value.text).filter(|text| !text.is_empty())
        })
    }

    fn finish(&self, service: &Rc<Service>, place: &Place) -> Span {
        let id = |span: &str| {
            let mut hasher = DefaultHasher::new();
            (&self.trace_id, span).hash(&mut hasher);
            (!span.is_empty()).then(|| hasher.finish())
        };
        let role = match self.kind.map_or("", |kind| kind.get().trim_matches('"')) {
            "3" | "SPAN_KIND_CLIENT" => Role::Client,
            "4" | "SPAN_KIND_PRODUCER" => Role::Producer,
            "5" | "SPAN_KIND_CONSUMER" => Role::Consumer,
            _ => Role::Other,
        };
        let database = self.attribute(&["db.system.name", "db.system"]);
        let broker = self.attribute(&["messaging.system"]);
        let address = self.attribute(&[
            "peer.service",
            "server.address",
            "net.peer.name",
            "url.full",
            "http.url",
        ]);
        Span {
            id: id(&self.span_id),
            parent: self.parent_span_id.as_deref().and_then(id),
            service: service.clone(),
            role,
            peer: (database.map(|system| Peer::Database { system: system.into() }))
                .or(broker.map(|system| Peer::Broker { system: system.into() })),
            address: address.unwrap_or_default().to_owned(),
            place: place.clone(),
        }
    }
}
