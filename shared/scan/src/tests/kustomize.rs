use super::*;

fn with_base(overlays: &[(&str, &str)]) -> System {
    let api = app("api", "", "envFrom: [{configMapRef: {name: settings}}]");
    let stores = ["db", "cache", "bus"].map(|name| app(name, "", "")).concat();
    let listed = "resources: [api.yaml, stores.yaml]
configMapGenerator: [{name: settings, literals: [DB_HOST=db]}]";
    let base = [
        ("base/kustomization.yaml", listed),
        ("base/api.yaml", &api),
        ("base/stores.yaml", &stores),
    ];
    scanned(&[&base, overlays].concat())
}

#[test]
fn an_overlay_changes_its_base() {
    let system = with_base(&[
        (
            "prod/kustomization.yaml",
            "resources: [../base]
namePrefix: prod-
components: [../events]
replicas: [{name: api, count: 5}]
images: [{name: shop/db, newName: postgres, newTag: '17'}]
configMapGenerator: [{name: settings, behavior: merge, envs: [prod.env]}]",
        ),
        ("prod/prod.env", "CACHE_HOST=cache"),
        (
            "events/kustomization.yaml",
            "kind: Component
patches:
  - target: {kind: Deployment, name: api}
    patch: |-
      - {op: add, path: /spec/template/spec/containers/0/args, value: ['bus:4222']}",
        ),
    ]);
    assert_eq!(links(&system), ["prod-api>prod-bus", "prod-api>prod-cache", "prod-api>prod-db"]);
    assert_eq!(place_of_link(&system, "prod-api", "prod-bus"), "events/kustomization.yaml:5");
    assert_eq!(component(&system, "prod-api").replicas, Some(5));
    assert_eq!(component(&system, "prod-db").responsibility, "Runs postgres:17");
}

#[test]
fn a_patch_merges_by_name_or_deletes() {
    let containers = "[{name: main, env: [{name: DB_HOST, value: bus}]}]";
    let patches = object(
        "Deployment",
        "api",
        &format!("spec: {{template: {{spec: {{containers: {containers}}}}}}}"),
    ) + &object("Deployment", "cache", "$patch: delete");
    let listed = "resources: [../base]\npatches: [{path: patches.yaml}]";
    let system = with_base(&[("a/kustomization.yaml", listed), ("a/patches.yaml", &patches)]);
    assert_eq!((keys(&system), links(&system)), (vec!["api", "bus", "db"], vec!["api>bus".into()]));
    assert_eq!(component(&system, "api").responsibility, "Runs shop/api");
}

#[test]
fn overlays_of_one_base_are_drawn_once() {
    let system = with_base(&[
        ("eu/kustomization.yaml", "resources: [../base]\nnamespace: eu\nnamePrefix: eu-"),
        ("us/kustomization.yaml", "resources: [../base]\nnamespace: us\nnamePrefix: us-"),
    ]);
    assert_eq!(keys(&system), ["api", "bus", "cache", "db"]);
    assert_eq!(links(&system), ["api>db"]);
}

#[test]
fn what_is_not_listed_or_cannot_be_read_is_named() {
    let listed = "resources: [., gone.yaml, ../../up, 'https://me:hunter2@git.example/x']";
    let system =
        with_base(&[("base/load.yaml", &app("load", "", "")), ("a/kustomization.yaml", listed)]);
    assert_eq!(keys(&system), ["api", "bus", "cache", "db"]);
    for text in [
        "base/load.yaml: ",
        "circular",
        "\"gone.yaml\" was not",
        "outside the scanned",
        "kustomize build ./a",
    ] {
        assert_warns(&system, text);
    }
    assert!(!format!("{system:?}").contains("hunter2"));
}
