//! Times a scan of a generated repository of 10,000 files with 500 workloads.
//!
//! `cargo bench -p charrette-scan --bench scan -- [FOLDER]`
//!
//! `FOLDER` receives the repository, to be scanned again with the command.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Result, ensure};

const WORKLOADS: usize = 500;
const FILES_EACH: usize = 20;
const CALLS_EACH: usize = 3;
const TEAMS: usize = 20;
const RUNS: usize = 5;

fn main() -> Result<()> {
    let temporary = tempfile::tempdir()?;
    let named = std::env::args().skip(1).find(|argument| argument != "--bench");
    let root = named.map_or_else(|| temporary.path().to_owned(), PathBuf::from);
    (0..WORKLOADS).try_for_each(|number| write_service(&root, number))?;

    let mut times = Vec::new();
    for _ in 0..RUNS {
        let started = Instant::now();
        let system = charrette_scan::scan(&charrette_scan::walk(&root)?.files());
        times.push(started.elapsed());
        let found = (system.components.len(), system.links.len());
        ensure!(found == (WORKLOADS, WORKLOADS * CALLS_EACH), "{found:?} {:?}", system.warnings);
    }
    times.sort();
    let status = fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or_default();
    println!(
        "{} files, {WORKLOADS} workloads: median {} ms of {RUNS} runs, peak memory {}",
        WORKLOADS * FILES_EACH,
        times[RUNS / 2].as_millis(),
        peak.trim()
    );
    Ok(())
}

/// A service's folder: its manifests, its Dockerfile, and code and data that are not drawn.
fn write_service(root: &Path, number: usize) -> Result<()> {
    let (name, team) = (format!("app{number}"), number % TEAMS);
    let folder = root.join(format!("services/{name}"));
    fs::create_dir_all(folder.join("k8s"))?;
    fs::create_dir_all(folder.join("src"))?;

    let header = |kind: &str| format!("apiVersion: v1\nkind: {kind}\nmetadata:\n  name: {name}\n");
    let calls = (1..=CALLS_EACH).map(|step| {
        let callee = (number + step * step) % WORKLOADS;
        format!("  PEER_{step}_URL: http://app{callee}.team{}.svc:8080\n", callee % TEAMS)
    });
    let settings = (0..20).map(|index| format!("  SETTING_{index}: value-{index}\n"));
    let deployment = format!(
        "spec:
  replicas: 2
  template:
    metadata:
      labels: {{app: {name}}}
    spec:
      containers:
        - name: {name}
          image: registry.example/{name}:1
          envFrom:
            - configMapRef: {{name: {name}}}
          readinessProbe:
            httpGet: {{path: /ready, port: 8080}}
          resources:
            limits: {{cpu: 500m, memory: 256Mi}}
"
    );
    let listed = "resources: [deployment.yaml, service.yaml, settings.yaml]";
    let deployed = [
        ("k8s/deployment.yaml", header("Deployment") + &deployment),
        ("k8s/service.yaml", header("Service") + &format!("spec:\n  selector: {{app: {name}}}\n")),
        (
            "k8s/settings.yaml",
            header("ConfigMap") + "data:\n" + &String::from_iter(calls.chain(settings)),
        ),
        ("k8s/kustomization.yaml", format!("namespace: team{team}\n{listed}\n")),
        ("Dockerfile", "FROM golang:1\nCOPY . .\nRUN go build\n".to_owned()),
    ];
    for (path, content) in &deployed {
        fs::write(folder.join(path), content)?;
    }
    for index in deployed.len()..FILES_EACH {
        let extension = ["go", "yaml", "json"][index % 3];
        fs::write(folder.join(format!("src/file{index}.{extension}")), "key: value\n".repeat(400))?;
    }
    Ok(())
}
