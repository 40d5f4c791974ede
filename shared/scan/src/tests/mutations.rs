use std::collections::HashSet;

use fastrand::Rng;

use super::*;

const CASES: u64 = 1_500;
#[rustfmt::skip]
const INSERTS: [&str; 26] = [
    "\n", ": ", "- ", "[", "]", "{", "}", "'", "\"", "$", "${", "$(", "&a ", "*a", "<<: ", "!reset ",
    "---\n", "é", "\u{1f600}", "\0", "../", "://", "=", ".", "@", "\\",
];

/// A file for every reader.
fn repository() -> Vec<(&'static str, Vec<u8>)> {
    let manifests = [
        app("web", "shop", "envFrom: [{configMapRef: {name: s}}], args: ['$(A)', 'api.shop.svc']"),
        app("api", "shop", &calls("db-0.db:5432")),
        object("Ingress", "i", "spec: {defaultBackend: {service: {name: web}}}"),
        object(
            "NetworkPolicy",
            "p",
            "spec: {podSelector: {matchLabels: {app: api}}, ingress: [{from: [{podSelector: {matchLabels: {app: web}}}]}]}",
        ),
    ];
    let files = [
        (
            "compose.yaml",
            "include: [more.yaml]\nx: &a {build: web, env_file: .env}\nservices:\n  web: {<<: *a, volumes: ['./n.conf:/etc/n']}\n  api: {extends: web, command: 'nc -z ${A:-db} 5432', depends_on: [db]}",
        ),
        ("compose.override.yaml", "services:\n  api: {environment: !override [A], scale: 2}"),
        ("more.yaml", "services: {db: {image: 'postgres:17'}}"),
        (".env", "A='db'\nB=\"${A:+x}\" # c"),
        ("n.conf", "upstream u { server api:80; }\nlocation / { proxy_pass http://u; }"),
        ("web/Dockerfile", "ARG A=nginx\nFROM $A\nENV B c\nCOPY . /"),
        ("api/src/main/resources/application.yml", "spring: {cloud.config.uri: 'http://${a:web}'}"),
        ("config/api.properties", "spring.redis.host=db"),
        (
            "k8s/kustomization.yaml",
            "resources: [all.yaml]\nnamePrefix: a-\ncommonLabels: {a: b}\nimages: [{name: shop/api, newTag: x}]\nconfigMapGenerator: [{name: s, literals: [A=api]}]\npatches: [{target: {name: api}, patch: '[{op: remove, path: /spec/template/spec/containers/0}]'}]",
        ),
        ("k8s/all.yaml", &manifests.concat()),
        (
            "t.json",
            &(traces::export("web", ("1", ""), 3, &[("db.system", "redis")])
                + &traces::export("api", ("2", "1"), 2, &[])),
        ),
    ];
    files.map(|(path, text)| (path, text.into())).into()
}

fn mutate(content: &mut Vec<u8>, random: &mut Rng) {
    let start = random.usize(..=content.len());
    let range = start..content.len().min(start + random.usize(..12));
    let replacement = match random.u8(..8) {
        0 => vec![random.u8(..)],
        1 => Vec::new(),
        2 => content[range.clone()].repeat(2),
        _ => [INSERTS[random.usize(..INSERTS.len())].as_bytes(), &content[range.clone()]].concat(),
    };
    content.splice(range, replacement);
}

#[test]
fn any_files_give_a_sound_system_and_the_same_one_each_time() {
    let intact = repository();
    assert!(scan(&intact.iter().map(|(path, it)| (path, &it[..])).collect()).links.len() > 3);
    for seed in 0..CASES {
        let (mut random, mut contents) = (Rng::with_seed(seed), intact.clone());
        for _ in 0..random.usize(1..8) {
            mutate(&mut contents[random.usize(..intact.len())].1, &mut random);
        }
        let files: Files = contents.iter().map(|(path, it)| (path, &it[..])).collect();
        let system = scan(&files);
        let keys: HashSet<_> = system.components.iter().map(|it| &it.key).collect();
        assert_eq!(keys.len(), system.components.len(), "seed {seed}");
        for link in &system.links {
            assert!(
                link.from != link.to && keys.contains(&link.from) && keys.contains(&link.to),
                "seed {seed}"
            );
        }
        assert!(seed % 10 != 0 || system == scan(&files), "seed {seed}");
    }
}
