use charrette_proto::diagram::v1::Kind;

use super::*;

#[test]
fn credentials_in_an_image_are_dropped_and_its_digest_is_kept() {
    for (image, shown) in [
        ("ci:hunter2@reg.example/redis:7", "reg.example/redis:7"),
        ("ci:a/b@hunter2@reg.example/redis@sha256:0a", "reg.example/redis@sha256:0a"),
        ("hunter2@redis", "redis"),
        ("redis:7@sha256:0a", "redis:7@sha256:0a"),
    ] {
        let pod = object("Pod", "a", &format!("spec: {{containers: [{{image: '{image}'}}]}}"));
        for file in
            [("compose.yaml", &format!("services: {{a: {{image: '{image}'}}}}")), ("a.yaml", &pod)]
        {
            let system = scanned(&[(file.0, file.1)]);
            assert_eq!(component(&system, "a").responsibility, format!("Runs {shown}"));
            assert_eq!(component(&system, "a").technology, "Redis");
            assert!(!format!("{system:?}").contains("hunter2"));
        }
    }
}

#[test]
fn appsettings_yield_to_the_environments_file_and_to_variables() {
    let compose = "services:
  api: {build: api, environment: [ASPNETCORE_ENVIRONMENT=Docker, Mail__Host=smtp]}
  logs:
  old:
  cache:
  smtp:";
    let base = "{\n\t// \"Url\": \"http://old\",\n\t\"Path\": \"C:\\\\\", /* a\n b */
\t\"Logs\": {\"Url\": \"http://logs:5341\"}, // note
\t\"Mail\": {\"Host\": \"old\"},\n\t\"ConnectionStrings\": {\"Cache\": \"old\"},\n}";
    let system = scanned(&[
        ("compose.yaml", compose),
        ("api/appsettings.json", base),
        ("api/appsettings.Docker.json", r#"{"ConnectionStrings":{"Cache":"cache"}}"#),
        ("api/appsettings.Production.json", r#"{"Url": "http://old"}"#),
    ]);
    assert_eq!(links(&system), ["api>cache", "api>logs", "api>smtp"]);
    assert_eq!(place_of_link(&system, "api", "logs"), "api/appsettings.json:5");
}

#[test]
fn a_fragments_paths_may_start_from_the_project_above_it() {
    let fragment = "services: {shipper: {volumes: ['./extras/ship/rules:/opt/pipeline:ro']}}";
    let system = scanned(&[
        ("compose.yaml", "services: {search: }"),
        ("extras/ship/ship-compose.yml", fragment),
        ("extras/ship/rules/out.conf", "hosts => \"search:9200\""),
    ]);
    assert_eq!(links(&system), ["shipper>search"]);
}

#[test]
fn only_the_keys_that_are_mounted_give_links() {
    let others = app("api", "", "") + &app("db", "", "");
    let data = object("ConfigMap", "all", "data: {one: 'api:80', two: 'db:5432'}");
    for (mount, items, expected) in [
        ("", "", &["edge>api", "edge>db"][..]),
        ("", "{key: one, path: a}", &["edge>api"]),
        ("subPath: two", "", &["edge>db"]),
        ("subPath: b", "{key: one, path: bb}, {key: two, path: b/c}", &["edge>db"]),
    ] {
        let spec = format!(
            "spec:
  containers: [{{image: x, volumeMounts: [{{name: other}}, {{name: v, {mount}}}]}}]
  volumes: [{{name: v, configMap: {{name: all, items: [{items}]}}}}]"
        );
        let file = object("Pod", "edge", &spec) + &data + &others;
        assert_eq!(links(&scanned(&[("all.yaml", &file)])), expected, "{mount} {items}");
    }
}

#[test]
fn an_address_that_is_for_others_is_weak() {
    let compose = "services:
  admin: {environment: [LOGIN_EXTERNAL_URL=http://login], volumes: ['./admin.yml:/admin.yml']}
  web: {environment: ['VITE_API=http://localhost:81', 'HOME_URL=http://localhost:82']}
  login: {ports: ['81:80']}
  hub: {ports: ['82:80']}";
    let system = scanned(&[("compose.yaml", compose), ("admin.yml", "agents.hosts: [hub:80]")]);
    assert_eq!(links(&system), ["admin?hub", "admin?login", "web?login"]);
}

#[test]
fn a_service_that_runs_to_an_end_is_a_job() {
    let compose = "services:
  db: {image: postgres, command: postgres -c backup=on}
  nightly: {image: postgres, entrypoint: /scripts/backup.sh}
  load: {image: postgres, command: [sh, -c, psql -h db]}
  keys: {image: shop/keys}
  api: {command: cli serve, depends_on: {keys: {condition: service_completed_successfully}}}";
    let system = scanned(&[("compose.yaml", compose)]);
    let kinds: Vec<_> = system.components.iter().map(|it| it.kind).collect();
    assert_eq!(kinds, [Kind::Database, Kind::Job, Kind::Job, Kind::Job, Kind::Service]);
    assert_eq!(links(&system), ["load>db"]);
}

#[test]
fn a_store_that_nothing_uses_belongs_to_the_service_that_it_is_named_after() {
    let compose = "services:
  orders-service: {env_file: all.env}
  stock: {env_file: all.env}
  cart:
  web: {environment: [CACHE_HOST=redis-cart]}
  orders-db: {env_file: all.env, depends_on: [jaeger]}
  mongo-stock: {image: mongo}
  audit-db:
  redis-cart: {image: redis}
  jaeger: {image: jaegertracing/jaeger}";
    let all =
        "A=orders-db:5432\nB=mongo-stock:27017\nC=audit-db:5432\nD=redis-cart:6379\nE=jaeger:4317";
    let system = scanned(&[("compose.yaml", compose), ("all.env", all)]);
    assert_eq!(
        links(&system),
        [
            "orders-service?jaeger",
            "orders-service?orders-db",
            "stock?jaeger",
            "stock?mongo-stock",
            "web>redis-cart"
        ]
    );
}

#[test]
fn a_byte_of_another_encoding_does_not_lose_the_file() {
    let content = b"# caf\xe9\nservices: {api: {links: [db]}, db: }";
    let system = scan(&Files::from_iter([("compose.yaml", &content[..])]));
    assert_eq!((links(&system), system.warnings), (vec!["api>db".to_owned()], vec![]));
}

#[test]
fn what_is_passed_over_is_named() {
    let misspelt = scanned(&[("compose.yaml", "service: {api: }")]);
    assert_warns(
        &misspelt,
        "compose.yaml: The file was left out: it has nothing under `services`.",
    );
    let replaced = scanned(&[("kustomization.yaml", "resources: []\nreplacements: [{path: a}]")]);
    assert_warns(&replaced, "kustomization.yaml:2: Its `replacements` were not applied");
}
