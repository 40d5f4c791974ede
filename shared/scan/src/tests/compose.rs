use charrette_proto::diagram::v1::{Delivery, Kind};

use super::*;

const STORES: &str = "\n  db: {image: postgres}\n  cache: {image: redis}\n  bus: {image: nats}\n";

fn with_stores(services: &str) -> String {
    format!("services:\n  {services}{STORES}")
}

#[test]
fn hosts_come_from_variables_commands_and_aliases() {
    let file = "services:
  api:
    environment:
      DATABASE_URL: postgres://api@primary/shop
      THEME: mailer
    command: serve --events bus:4222
  mailer: {}
  db: {image: postgres, networks: {back: {aliases: [primary]}}}
  bus: {image: nats}";
    let system = scanned(&[("compose.yaml", file)]);
    assert_eq!(links(&system), ["api>bus", "api>db"]);
    assert_eq!(place_of_link(&system, "api", "db"), "compose.yaml:4");
    let deliveries: Vec<_> = system.links.iter().map(|it| it.delivery).collect();
    assert_eq!(deliveries, [Delivery::Sync, Delivery::Async]);
    assert_eq!(component(&system, "mailer").place.line, 7);
}

#[test]
fn variables_come_from_dot_env_and_env_files() {
    let api =
        "api: {env_file: [api.env], environment: [CACHE_ADDR, 'BUS=${BUS:-${OTHER:-bus}}:4222']}";
    let system = scanned(&[
        ("compose.yaml", &with_stores(api)),
        (".env", "export CACHE=cache # local\nCACHE_ADDR=\"${CACHE}:6379\"\n"),
        ("api.env.example", "# The store\nDB_HOST='db'\n"),
    ]);
    assert_eq!(links(&system), ["api>bus", "api>cache", "api>db"]);
    assert_eq!(place_of_link(&system, "api", "db"), "api.env.example:2");
}

#[test]
fn an_override_adds_replaces_and_resets() {
    let base = with_stores("api: {environment: [DB_HOST=db, CACHE_HOST=cache], depends_on: [bus]}");
    for (change, expected) in [
        ("api: {environment: {DB_HOST: elsewhere}}", "api>cache api?bus"),
        ("api: {environment: {DB_HOST: !reset null}}", "api>cache api?bus"),
        ("api: {environment: !override {BUS_HOST: bus}}", "api>bus"),
        ("api: {depends_on: !reset []}", "api>cache api>db"),
        ("db: !reset null", "api>cache api?bus"),
    ] {
        let change = format!("services:\n  {change}");
        let system = scanned(&[("compose.override.yaml", &change), ("compose.yaml", &base)]);
        assert_eq!(links(&system).join(" "), expected, "{change}");
    }
}

#[test]
fn another_variant_adds_to_the_project_and_takes_nothing_away() {
    let system = scanned(&[
        ("compose.yaml", &with_stores("api: {environment: [DB_HOST=db]}")),
        ("compose.cloud.yaml", "services:\n  db: !reset\n  mailer: {command: -h bus}"),
    ]);
    assert_eq!(links(&system), ["api>db", "mailer>bus"]);
}

#[test]
fn included_and_extended_files_are_read_from_their_own_folders() {
    let system = scanned(&[
        (
            "compose.yaml",
            "include: [data/compose.yaml]\nservices:\n  api: {extends: {file: base/compose.base.yaml, service: app}}",
        ),
        (
            "base/compose.base.yaml",
            "services:\n  app: {extends: root, env_file: app.env}\n  root: {scale: 3}",
        ),
        ("base/app.env", "DB_HOST=db"),
        ("data/compose.yaml", "services:\n  db: {image: $STORE}"),
        ("data/.env", "STORE=mysql"),
    ]);
    assert_eq!((keys(&system), links(&system)), (vec!["api", "db"], vec!["api>db".into()]));
    assert_eq!(component(&system, "api").replicas, Some(3));
    assert_eq!(component(&system, "db").technology, "MySQL");
}

#[test]
fn files_that_include_each_other_are_drawn_with_a_warning() {
    let system = scanned(&[
        ("compose.yaml", "include: [more/compose.yaml]\nservices: {a: {}}"),
        ("more/compose.yaml", "include: [../compose.yaml]\nservices: {b: {}}"),
    ]);
    assert_eq!(keys(&system), ["a", "b"]);
    assert_warns(&system, "more/compose.yaml:1: `include` is circular");
}

#[test]
fn waiting_for_anothers_callee_is_no_call_where_a_service_names_its_own() {
    let file = with_stores(
        "web: {environment: [API_URL=http://api], depends_on: [api, stock, cache, assets, migrate]}
  api: {environment: [STOCK_URL=http://stock]}
  stock: {}
  migrate: {}
  assets: {}",
    );
    let expected = ["api>stock", "web>api", "web?assets", "web?cache"];
    assert_eq!(links(&scanned(&[("compose.yaml", &file)])), expected);
    let imported = crate::read_compose(&Files::from_iter([("", file.as_bytes())]));
    assert!(links(&imported).contains(&"web?stock".into()));
}

#[test]
fn shared_settings_are_weak_and_a_list_of_every_service_is_no_evidence() {
    let file = "x-all: &all {A_URL: 'http://a', B_URL: 'http://b', DB_HOST: db, CACHE_HOST: cache}
services:
  web: {environment: *all, depends_on: [a]}
  a: {environment: *all}
  b: {environment: *all, depends_on: [db]}
  db: {image: postgres, environment: *all}
  cache: {image: redis}";
    let expected = ["a?cache", "a?db", "b>db", "b?cache", "web>a", "web?cache", "web?db"];
    assert_eq!(links(&scanned(&[("compose.yaml", file)])), expected);
}

#[test]
fn a_kind_comes_from_the_image_and_else_from_the_name() {
    for (service, kind, technology) in [
        ("a: {image: 'registry.example:5000/bitnami/redis:7@sha256:ab'}", Kind::Cache, "Redis"),
        ("a: {image: confluentinc/cp-kafka}", Kind::Stream, "Kafka"),
        ("a: {image: provectuslabs/kafka-ui}", Kind::Observability, ""),
        ("a: {image: '${POSTGRES_IMAGE}'}", Kind::Database, "PostgreSQL"),
        ("a: {image: shop/tickets-ui}", Kind::Service, ""),
        ("a: {image: shop/kafka-consumer}", Kind::Service, ""),
        ("a: {image: 'node:22'}", Kind::Service, "Node.js"),
        ("indexer: {image: shop/indexer-redis}", Kind::Service, ""),
        ("orders-mongo: {}", Kind::Database, "MongoDB"),
        ("orders-db: {image: shop/orders-db}", Kind::Database, ""),
        ("pet-store: {}", Kind::Service, ""),
        ("mail-worker: {}", Kind::Worker, ""),
        ("migrate: {image: postgres}", Kind::Job, ""),
    ] {
        let system = scanned(&[("compose.yaml", &format!("services:\n  {service}"))]);
        let found = &system.components[0];
        assert_eq!((found.kind, &*found.technology), (kind, technology), "{service}");
    }
}
