//! The finer categories of component and their technologies, from `data/categories/`.

use std::{collections::HashMap, iter::once, sync::LazyLock};

use charrette_proto::diagram::v1::Role;
use serde::Deserialize;

use crate::{data::parsed, kind::Kind, spelling::key};

const FILES: [&str; 3] = [
    include_str!("../data/categories/runtime.toml"),
    include_str!("../data/categories/data.toml"),
    include_str!("../data/categories/external.toml"),
];

/// A finer sort of component than a [`Kind`], such as a vector database.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Category {
    pub id: String,
    /// Only hosting platforms have none.
    pub kind: Option<&'static Kind>,
    /// The kind's, unless the file gives another.
    #[serde(default)]
    pub kicker: String,
    /// The kind's, unless the file gives another.
    #[serde(default)]
    pub role: Role,
    /// Phrases that name one wherever they occur: "message queue".
    #[serde(default)]
    pub terms: Vec<String>,
    /// Phrases that name one only as part of a component's name: "store".
    #[serde(default)]
    pub nouns: Vec<String>,
    /// The best known come first.
    #[serde(default)]
    pub technologies: Vec<Technology>,
}

/// A product, language or protocol that a component is built with.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Technology {
    /// The canonical spelling.
    pub name: String,
    /// Its category's, unless the file gives another.
    pub kind: Option<&'static Kind>,
    /// Its other spellings.
    #[serde(default)]
    pub aliases: Vec<String>,
    /// Those of its spellings that are also ordinary words, such as "Go".
    #[serde(default)]
    pub ambiguous: Vec<String>,
    /// The words by which the names of its container images are known.
    #[serde(default)]
    pub images: Vec<String>,
}

impl Technology {
    /// Its name, then its aliases.
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        once(&self.name).chain(&self.aliases).map(String::as_str)
    }

    /// Whether one of its [`spellings`](Self::spellings) is also an ordinary word.
    pub fn is_ambiguous(&self, spelling: &str) -> bool {
        self.ambiguous.iter().any(|word| word == spelling)
    }
}

impl Category {
    fn with_defaults(mut self) -> Self {
        let Some(kind) = self.kind else { return self };
        if self.kicker.is_empty() {
            self.kicker.clone_from(&kind.kicker);
        }
        if self.role == Role::Unspecified {
            self.role = kind.role;
        }
        for technology in &mut self.technologies {
            technology.kind.get_or_insert(kind);
        }
        self
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    category: Vec<Category>,
}

/// Every category.
pub fn categories() -> &'static [Category] {
    static ALL: LazyLock<Vec<Category>> = LazyLock::new(|| {
        let files = FILES.map(|source| parsed(toml::from_str::<File>(source)));
        files.into_iter().flat_map(|file| file.category).map(Category::with_defaults).collect()
    });
    &ALL
}

/// The category with this id.
pub fn category(id: &str) -> Option<&'static Category> {
    categories().iter().find(|category| category.id == id)
}

/// Every technology.
pub fn technologies() -> impl Iterator<Item = &'static Technology> {
    categories().iter().flat_map(|category| &category.technologies)
}

/// The technology that the whole of `text` spells, in any case: "postgres" is PostgreSQL.
pub fn technology(text: &str) -> Option<&'static Technology> {
    static BY_SPELLING: LazyLock<HashMap<String, &Technology>> = LazyLock::new(|| {
        let entries = |it: &'static Technology| it.spellings().map(move |text| (key(text), it));
        technologies().flat_map(entries).collect()
    });
    BY_SPELLING.get(&key(text)).copied()
}
