//! What well-known container images are, from `data/images.toml`.

use std::sync::LazyLock;

use charrette_proto::diagram::v1::Role;
use serde::{Deserialize, Deserializer, de::Error};

use crate::{
    category::{Technology, technologies, technology},
    data::parsed,
    kind::Kind,
};

/// Registries allow no longer name and tag.
const MAX_NAME_BYTES: usize = 384;

/// What a container image runs, and how it is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Image {
    pub kind: &'static Kind,
    /// None where the name shows only the sort of thing, as `node-exporter` does.
    pub technology: Option<&'static Technology>,
    pub kicker: &'static str,
    pub role: Role,
}

/// Images that are drawn alike.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Class {
    /// For an image with no technology.
    pub kind: &'static Kind,
    pub kicker: String,
    role: Role,
    /// Their images are in the class.
    #[serde(default, deserialize_with = "by_name")]
    pub technologies: Vec<&'static Technology>,
    /// Further words that put an image in the class.
    #[serde(default)]
    pub words: Vec<String>,
    /// Words that do so only after a technology's: `kafka-ui`, but not `tickets-ui`.
    #[serde(default)]
    tools: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    /// Last words of the images of programs that only use a technology: `kafka-consumer`.
    users: Vec<String>,
    class: Vec<Class>,
}

static FILE: LazyLock<File> =
    LazyLock::new(|| parsed(toml::from_str(include_str!("../data/images.toml"))));

pub(crate) static CLASSES: LazyLock<&[Class]> = LazyLock::new(|| &FILE.class);

fn by_name<'de, D: Deserializer<'de>>(names: D) -> Result<Vec<&'static Technology>, D::Error> {
    let find = |name: &String| {
        technology(name).ok_or_else(|| D::Error::custom(format!("there is no technology `{name}`")))
    };
    Vec::deserialize(names)?.iter().map(find).collect()
}

/// What an image such as `docker.io/bitnami/redis:7` is, whatever its registry and tag.
pub fn image(reference: &str) -> Option<Image> {
    let name = reference.split('@').next().filter(|name| name.len() <= MAX_NAME_BYTES)?;
    let path = name.to_ascii_lowercase();
    // The name outranks the publisher: `grafana/loki` is no dashboard.
    let parts = path.rsplit('/').take(2).filter_map(|part| part.split(':').next());
    let parts: Vec<_> =
        parts.map(|part| (part, part.split(['-', '_']).collect::<Vec<_>>())).collect();
    if let Some((_, [_, .., last])) = parts.first().map(|(part, words)| (part, &words[..]))
        && FILE.users.iter().any(|user| user == last)
    {
        return None;
    }
    parts.iter().find_map(|(part, words)| CLASSES.iter().find_map(|it| it.recognise(part, words)))
}

impl Class {
    /// The image, if this part of its path has one of the class's words.
    fn recognise(&'static self, part: &str, words: &[&str]) -> Option<Image> {
        let has = |word: &String| part == word || words.contains(&word.as_str());
        let technology = self.technologies.iter().copied().find(|it| it.images.iter().any(has));
        let is_tool =
            self.tools.iter().any(has) && technologies().any(|it| it.images.iter().any(has));
        (technology.is_some() || is_tool || self.words.iter().any(has)).then(|| Image {
            kind: technology.and_then(|it| it.kind).unwrap_or(self.kind),
            technology,
            kicker: &self.kicker,
            role: self.role,
        })
    }
}
