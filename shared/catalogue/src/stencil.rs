//! What the icons of draw.io's shape libraries stand for, from `data/stencils.toml`.

use std::{
    collections::{BTreeMap, HashMap},
    sync::LazyLock,
};

use serde::Deserialize;

use crate::{
    category::categories,
    data::parsed,
    infer::{kind_of_label, kind_of_technology},
    kind::{Kind, kind},
    name::unambiguous,
    spelling::{key, words},
};

/// In words. The rest of a longer name is ignored.
const LONGEST_NAME: usize = 12;

/// An icon from a library of a system's parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stencil {
    /// As its library spells it, in words: "api gateway".
    pub name: String,
    pub kind: Option<&'static Kind>,
    pub technology: Option<&'static str>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    /// Libraries that have no products of their own.
    libraries: Vec<String>,
    /// Last words that only tell the variants of an icon apart.
    variants: Vec<String>,
    /// Words that a caption may put before a product's name.
    brands: Vec<String>,
    /// For each kind, the phrases that tell it in any library.
    kinds: BTreeMap<String, Vec<String>>,
    vendor: Vec<Vendor>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Vendor {
    /// How the names of its libraries start.
    libraries: Vec<String>,
    products: Vec<Product>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Product {
    name: String,
    /// Only where the name does not suggest it.
    kind: Option<&'static Kind>,
    /// Only where its kind would mislead: a disk is filed under object stores.
    sort: Option<String>,
    /// Its other names.
    #[serde(default)]
    aliases: Vec<String>,
    /// Phrases that tell it in the name of an icon, but not in a caption: "bucket".
    #[serde(default)]
    icons: Vec<String>,
}

impl Product {
    fn names(&self) -> impl Iterator<Item = &String> {
        self.aliases.iter().chain([&self.name])
    }

    fn kind(&self) -> Option<&'static Kind> {
        self.kind.or_else(|| kind_of_technology(&self.name))
    }
}

static FILE: LazyLock<File> =
    LazyLock::new(|| parsed(toml::from_str(include_str!("../data/stencils.toml"))));

/// Each vendor's products, by the phrases in their icons' names.
static PRODUCTS: LazyLock<Vec<HashMap<String, &Product>>> = LazyLock::new(|| {
    let phrases =
        |it: &'static Product| it.icons.iter().chain(it.names()).map(move |text| (key(text), it));
    FILE.vendor.iter().map(|vendor| vendor.products.iter().flat_map(phrases).collect()).collect()
});

static KINDS: LazyLock<HashMap<String, &Kind>> = LazyLock::new(|| {
    let entries = FILE.kinds.iter().flat_map(|(id, phrases)| {
        let kind = parsed(kind(id).ok_or(format!("there is no kind `{id}`")));
        phrases.iter().map(move |phrase| (key(phrase), kind))
    });
    entries.collect()
});

/// The icon `name` of a `library`, such as `api_gateway` of `aws4`.
///
/// `None` if the library does not draw the parts of systems.
pub fn stencil(library: &str, name: &str) -> Option<Stencil> {
    let has_library = |known: &[String]| known.iter().any(|it| library.starts_with(it));
    let vendor = FILE.vendor.iter().position(|it| has_library(&it.libraries));
    if vendor.is_none() && !has_library(&FILE.libraries) {
        return None;
    }
    let words = name_words(name);
    let name = words.join(" ");
    let product = vendor.and_then(|vendor| longest_phrase(&words, &PRODUCTS[vendor]));
    let (technology, kind) = match product {
        Some(product) => (Some(product.name.as_str()), product.kind()),
        None => stencil_named(&name).map_or((None, None), |it| (it.technology, it.kind)),
    };
    let kind = kind.or_else(|| longest_phrase(&words, &KINDS)).or_else(|| kind_of_label(&name));
    Some(Stencil { name, kind, technology })
}

/// The product that the whole of a caption names, with or without its brand: "Amazon S3".
pub fn stencil_named(caption: &str) -> Option<Stencil> {
    static BY_NAME: LazyLock<HashMap<String, &Product>> = LazyLock::new(|| {
        // Of products with one name the first counts.
        let products = FILE.vendor.iter().flat_map(|it| &it.products).rev();
        products.flat_map(|it| it.names().map(move |name| (key(name), it))).collect()
    });
    let words = words(caption);
    let brands = words.iter().take(2).take_while(|word| FILE.brands.contains(word)).count();
    (0..=brands).find_map(|start| {
        let name = words[start..].join(" ");
        let (technology, kind) = match BY_NAME.get(&name) {
            Some(product) => (product.name.as_str(), product.kind()),
            None => unambiguous(&words[start..]).map(|it| (it.name.as_str(), it.kind))?,
        };
        Some(Stencil { name, kind, technology: Some(technology) })
    })
}

/// What sort of thing a product is, in finer words than its kind's: EBS is "Block storage".
pub fn sort_of(product: &str, kind: Option<&Kind>) -> Option<&'static str> {
    let mut products = FILE.vendor.iter().flat_map(|it| &it.products);
    let own = products.find(|it| it.name == product).and_then(|it| it.sort.as_ref());
    let category = || {
        let mut alike = categories().iter().filter(|it| it.kind == kind);
        alike.find(|it| it.technologies.iter().any(|known| known.name == product))
    };
    own.or_else(|| Some(&category()?.kicker)).map(String::as_str)
}

/// Splits `elasticLoadBalancing2` and `Laptop_128x128` into words, less the marks of a variant.
fn name_words(name: &str) -> Vec<String> {
    let (mut spaced, mut previous) = (String::new(), ' ');
    for c in name.chars().take(20 * LONGEST_NAME) {
        if previous.is_lowercase() && c.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(c);
        previous = c;
    }
    let mut words = words(&spaced);
    words.truncate(LONGEST_NAME);
    let is_variant = |word: &String| {
        FILE.variants.contains(word) || word.len() == 1 && word.parse::<u8>().is_ok()
    };
    while words.len() > 1 && words.last().is_some_and(is_variant) {
        words.pop();
    }
    words
}

/// Of equally long phrases the last counts, since a "storage server" is a server.
fn longest_phrase<T: Copy>(words: &[String], index: &HashMap<String, T>) -> Option<T> {
    let mut phrases = (1..=words.len()).rev().flat_map(|length| words.windows(length).rev());
    phrases.find_map(|phrase| {
        let phrase = phrase.join(" ");
        let stem = phrase.trim_end_matches(|c: char| c.is_ascii_digit());
        [&phrase, stem, stem.trim_end_matches('s')].iter().find_map(|it| index.get(*it)).copied()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::technology;

    fn read(stencil: Option<Stencil>) -> String {
        let Stencil { name, kind, technology } = stencil.unwrap();
        format!("{name}|{}|{}", kind.map_or("", |it| &it.id), technology.unwrap_or_default())
    }

    #[test]
    fn an_icon_gives_its_name_kind_and_technology() {
        for (library, name, expected) in [
            ("aws4", "lambda_function", "lambda function|function|Lambda"),
            ("aws3d", "elasticLoadBalancing", "elastic load balancing|load-balancer|ELB"),
            ("aws3", "instances_2", "instances|service|EC2"),
            ("aws4", "rds_instance", "rds instance|database|RDS"),
            ("azure2", "Function_Apps", "function apps|function|Azure Functions"),
            ("gcp2", "cloud_pubsub", "cloud pubsub|topic|Google Pub/Sub"),
            ("kubernetes", "cronjob", "cronjob|job|Kubernetes"),
            ("clip_art", "Laptop_128x128", "laptop|client|"),
            ("cisco", "storage_server", "storage server|service|"),
            ("networks", "satellite", "satellite||"),
        ] {
            assert_eq!(read(stencil(library, name)), expected);
        }
        assert_eq!(stencil("flowchart", "database"), None);
    }

    #[test]
    fn a_caption_names_a_product_only_as_a_whole() {
        assert_eq!(read(stencil_named("AWS Fargate")), "fargate|service|Fargate");
        assert_eq!(["S3 uploader", "Go", "Queue", "Cloud"].map(stencil_named), [const { None }; 4]);
    }

    #[test]
    fn every_product_has_a_kind_and_the_catalogues_spelling() {
        for product in FILE.vendor.iter().flat_map(|vendor| &vendor.products) {
            assert!(product.kind().is_some(), "{}", product.name);
            assert_eq!(
                technology(&product.name).map_or(&product.name, |it| &it.name),
                &product.name
            );
        }
    }
}
