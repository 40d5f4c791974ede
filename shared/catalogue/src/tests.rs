//! The data is consistent, and the lookups find it. Reading a file refuses an unknown id.

use std::collections::{HashMap, HashSet};

use charrette_proto::diagram::v1::{Role, Shape};

use crate::{
    image::CLASSES,
    infer::{ENDINGS, LONGEST_PHRASE},
    kind::shape_nouns,
    spelling::key,
    *,
};

fn assert_unique<'a>(items: impl IntoIterator<Item = &'a str>) {
    let mut seen = HashSet::new();
    for item in items {
        assert!(seen.insert(item), "{item} is repeated");
    }
}

fn id(kind: Option<&Kind>) -> &str {
    kind.map_or("unknown", |kind| &kind.id)
}

#[test]
fn the_kinds_are_those_of_the_contract() {
    let ids = "client cdn load-balancer gateway service function worker job queue topic stream \
        database cache search object-store warehouse identity secrets observability model external";
    assert!(kinds().iter().map(|kind| &kind.id).eq(ids.split(' ')));
}

#[test]
fn nothing_is_listed_twice() {
    assert_unique(categories().iter().map(|it| it.id.as_str()));
    assert_unique(categories().iter().map(|it| it.kicker.as_str()));
    assert_unique(technologies().map(|it| it.name.as_str()));
    assert_unique(shape_nouns().map(|(noun, _)| noun));
    let images = technologies().flat_map(|it| &it.images);
    assert_unique(images.chain(CLASSES.iter().flat_map(|it| &it.words)).map(String::as_str));
}

#[test]
fn every_category_can_be_drawn_and_only_platforms_have_no_kind() {
    for category in categories() {
        assert!(!category.kicker.is_empty(), "{}", category.id);
        assert_ne!(category.role, Role::Unspecified, "{}", category.id);
        let is_platform = category.id == "platform";
        assert_eq!(category.kind.is_none(), is_platform, "{}", category.id);
        assert!(category.technologies.iter().all(|it| it.kind.is_none() == is_platform));
    }
}

#[test]
fn every_spelling_leads_to_its_own_technology() {
    for it in technologies() {
        for spelling in it.spellings() {
            assert_eq!(technology(spelling), Some(it), "{spelling}");
        }
        for word in &it.ambiguous {
            assert!(it.spellings().any(|spelling| spelling == word), "{word}");
        }
    }
}

#[test]
fn every_image_word_leads_to_its_own_technology() {
    for it in technologies() {
        let classes = CLASSES.iter().filter(|class| class.technologies.contains(&it));
        assert_eq!(classes.count(), usize::from(!it.images.is_empty()), "{}", it.name);
        for word in &it.images {
            assert_eq!(image(word).and_then(|image| image.technology), Some(it), "{word}");
        }
    }
}

#[test]
fn every_kicker_leads_back_to_its_kind() {
    let own = kinds().iter().map(|it| (&it.kicker, it));
    let finer = categories().iter().filter_map(|it| Some((&it.kicker, it.kind?)));
    let images = CLASSES.iter().map(|it| (&it.kicker, it.kind));
    let mut seen = HashMap::new();
    for (kicker, kind) in own.chain(finer).chain(images) {
        assert_eq!(*seen.entry(key(kicker)).or_insert(kind), kind, "{kicker} has two kinds");
        assert_eq!(id(kind_of_kicker(kicker)), kind.id, "{kicker}");
    }
}

#[test]
fn no_phrase_is_too_long_to_be_found() {
    for phrase in ENDINGS.keys() {
        assert!(phrase.split(' ').count() <= LONGEST_PHRASE, "{phrase}");
    }
}

#[test]
fn a_technology_is_found_however_it_is_typed() {
    for (typed, name, kind) in [
        (" POSTGRES ", "PostgreSQL", "database"),
        ("amazon-s3", "S3", "object-store"),
        ("google pub sub", "Google Pub/Sub", "topic"),
        ("go", "Go", "service"),
        ("c#", "C#", "service"),
        ("grpc", "gRPC", "service"),
        ("k8s", "Kubernetes", "unknown"),
    ] {
        let found = technology(typed).unwrap();
        assert_eq!((found.name.as_str(), id(found.kind)), (name, kind));
    }
    assert_eq!(technology("Zorblax"), None);
    assert_eq!(technology(""), None);
}

#[test]
fn the_ending_of_a_label_tells_its_kind() {
    for (label, kind) in [
        ("Orders DB", "database"),
        ("Queue worker", "worker"),
        ("Kafka Consumer", "worker"),
        ("orders-postgres", "database"),
        ("Secret Store", "secrets"),
        ("Payment Gateway", "external"),
        ("Vault", "secrets"),
        ("Photo Vault", "unknown"),
        ("Payments", "unknown"),
        ("", "unknown"),
    ] {
        assert_eq!(id(kind_of_label(label)), kind, "{label}");
    }
    assert_eq!(id(kind_of_kicker("Payments")), "external");
    assert_eq!(id(kind_of_kicker("Read-through cache")), "cache");
}

#[test]
fn an_image_has_a_kind_and_perhaps_a_technology() {
    for (reference, kind, name) in [
        ("registry.example:5000/bitnami/redis:7@sha256:ab", "cache", Some("Redis")),
        ("confluentinc/cp-kafka", "stream", Some("Kafka")),
        ("grafana/loki:3", "observability", Some("Loki")),
        ("clickhouse/clickhouse-server", "warehouse", Some("ClickHouse")),
        ("mcr.example/mssql/server:2022", "database", Some("SQL Server")),
        ("oliver006/redis_exporter", "observability", None),
    ] {
        let found = image(reference).unwrap();
        let technology = found.technology.map(|it| it.name.as_str());
        assert_eq!((found.kind.id.as_str(), technology), (kind, name), "{reference}");
    }
    assert!(image("example/shop:postgres").is_none());
}

#[test]
fn only_some_nouns_ask_for_a_shape() {
    assert_eq!(shape_of_noun("bucket"), Some(Shape::Cylinder));
    assert_eq!(shape_of_noun("gate"), Some(Shape::Diamond));
    assert_eq!(shape_of_noun("worker"), None);
}
