mod compose;
mod configuration;
mod conventions;
mod kubernetes;
mod kustomize;
mod mutations;
mod repositories;
mod traces;
mod walk;

use charrette_proto::diagram::v1::Evidence;

use crate::{Component, Files, System, scan};

fn scanned(files: &[(&str, &str)]) -> System {
    scan(&files.iter().map(|(path, text)| (path, text.as_bytes())).collect::<Files>())
}

fn keys(system: &System) -> Vec<&str> {
    let mut keys: Vec<_> = system.components.iter().map(|it| it.key.as_str()).collect();
    keys.sort_unstable();
    keys
}

/// `a>b`, or `a?b` on weak evidence.
fn links(system: &System) -> Vec<String> {
    let sign = |evidence| if evidence == Evidence::Weak { '?' } else { '>' };
    let mut links: Vec<_> = system
        .links
        .iter()
        .map(|it| format!("{}{}{}", it.from, sign(it.evidence), it.to))
        .collect();
    links.sort();
    links
}

fn component<'a>(system: &'a System, key: &str) -> &'a Component {
    system.components.iter().find(|it| it.key == key).unwrap()
}

fn place_of_link(system: &System, from: &str, to: &str) -> String {
    let link = system.links.iter().find(|it| it.from == from && it.to == to).unwrap();
    format!("{}:{}", link.place.file, link.place.line)
}

#[track_caller]
fn assert_warns(system: &System, text: &str) {
    let warnings: Vec<_> = system.warnings.iter().map(ToString::to_string).collect();
    assert!(warnings.iter().any(|it| it.contains(text)), "no {text:?} in {warnings:#?}");
}

/// A Deployment and its Service, in six and four lines. `container` adds to the container.
fn app(name: &str, namespace: &str, container: &str) -> String {
    let metadata = format!("metadata: {{name: {name}, namespace: '{namespace}'}}");
    format!(
        "apiVersion: apps/v1
kind: Deployment
{metadata}
spec:
  template: {{metadata: {{labels: {{app: {name}}}}}, spec: {{containers: [{{name: main, image: shop/{name}, {container}}}]}}}}
---
apiVersion: v1
kind: Service
{metadata}
spec: {{selector: {{app: {name}}}}}
---
"
    )
}

fn calls(address: &str) -> String {
    format!("env: [{{name: PEER_URL, value: '{address}'}}]")
}

/// A manifest with its header. `rest` is the object's other keys.
fn object(kind: &str, name: &str, rest: &str) -> String {
    format!("apiVersion: v1\nkind: {kind}\nmetadata: {{name: {name}}}\n{rest}\n---\n")
}
