//! `charrette scan --update`, `check` and `diff`, and the same over HTTP.

mod identity;
mod partial;

use std::{fs, path::Path};

use charrette_suite::{Response, Setup, command, items};
use reqwest::Method;
use serde_json::{Value, json};
use tempfile::TempDir;

const SHOP: &str = "services:
  web: {image: shop/web, environment: [API_URL=http://api]}
  api: {image: shop/api, environment: [DATABASE_URL=postgres://db/shop]}
  db: {image: 'postgres:16'}
";
const CACHED_SHOP: &str = "services:
  web: {image: shop/web, environment: [API_URL=http://api]}
  api: {image: shop/api, environment: [REDIS_URL=redis://cache]}
  cache: {image: 'redis:7'}
";

struct Repository(TempDir);

struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Repository {
    /// The shop, scanned into `design.json`.
    fn scanned() -> Self {
        Self::of(&[("compose.yaml", SHOP)])
    }

    /// These files, scanned into `design.json`.
    fn of(files: &[(&str, &str)]) -> Self {
        let repository = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| repository.write(name, text));
        repository.succeed("scan --out design.json");
        repository
    }

    fn design(&self) -> Value {
        self.read("design.json").parse().unwrap()
    }

    /// Edits the design as in a text editor.
    fn edit(&self, edit: impl FnOnce(&mut Value)) {
        let mut design = self.design();
        edit(&mut design);
        self.write("design.json", &design.to_string());
    }

    fn rename(&self, old: &str, new: &str) {
        self.edit(|design| {
            let mut nodes = design["nodes"].as_array_mut().unwrap().iter_mut();
            nodes.find(|node| node["origin"]["key"] == old).unwrap()["label"] = new.into();
        });
    }

    fn delete(&self, key: &str) {
        self.edit(|design| {
            design["nodes"].as_array_mut().unwrap().retain(|node| node["origin"]["key"] != key);
        });
    }

    fn remove(&self, name: &str) {
        fs::remove_file(self.0.path().join(name)).unwrap();
    }

    /// Updates the design, and makes sure that this leaves nothing to do.
    #[track_caller]
    fn update(&self) -> Value {
        self.succeed("scan --update design.json");
        assert_eq!(self.succeed("scan --update design.json"), "Already up to date.\n");
        self.succeed("check design.json");
        self.design()
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn run(&self, words: &str) -> Ran {
        let output =
            command("charrette").current_dir(&self.0).args(words.split(' ')).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Ran { code: output.status.code().unwrap(), out, err }
    }

    #[track_caller]
    fn succeed(&self, words: &str) -> String {
        let Ran { code, out, err } = self.run(words);
        assert_eq!(code, 0, "{out}{err}");
        out
    }
}

fn labels(room: &Value) -> Vec<&str> {
    let mut labels: Vec<_> =
        items(&room["nodes"]).iter().filter_map(|it| it["label"].as_str()).collect();
    labels.sort_unstable();
    labels
}

/// Each link as `from>to`, by label.
fn links(room: &Value) -> Vec<String> {
    let label = |id: &Value| {
        let node = items(&room["nodes"]).iter().find(|node| node["id"] == *id).unwrap();
        node["label"].as_str().unwrap()
    };
    let link = |edge: &Value| format!("{}>{}", label(&edge["source"]), label(&edge["target"]));
    let mut links: Vec<_> = items(&room["edges"]).iter().map(link).collect();
    links.sort_unstable();
    links
}

/// A Deployment, which calls `host` unless that is empty.
fn deployment(namespace: &str, name: &str, image: &str, host: &str) -> String {
    let container =
        json!({"name": "main", "image": image, "env": [{"name": "DB_HOST", "value": host}]});
    format!(
        "---\napiVersion: apps/v1\nkind: Deployment\n\
         metadata: {{name: {name}, namespace: '{namespace}'}}\n\
         spec: {{template: {{metadata: {{labels: {{app: {name}}}}}, spec: {{containers: [{container}]}}}}}}\n\
         ---\napiVersion: v1\nkind: Service\n\
         metadata: {{name: {name}, namespace: '{namespace}'}}\nspec: {{selector: {{app: {name}}}}}\n"
    )
}

#[test]
fn an_update_with_nothing_to_change_leaves_the_file_byte_for_byte() {
    let repository = Repository::scanned();
    let reformatted = repository.read("design.json").replace("  ", "\t").replace('\n', "\r\n");
    repository.write("design.json", &reformatted);
    repository.write("compose.yaml", &format!("# The shop\n{SHOP}"));

    assert_eq!(repository.succeed("scan --update design.json"), "Already up to date.\n");
    assert_eq!(repository.read("design.json"), reformatted);
}

#[test]
fn a_check_names_the_place_of_each_drift_and_a_command_that_mends_it() {
    let repository = Repository::scanned();
    repository.write(
        "design.json",
        &repository.read("design.json").replacen(r#""label": "web""#, r#""label": "Shop""#, 1),
    );
    repository.succeed("check design.json");
    repository.write("compose.yaml", CACHED_SHOP);

    let Ran { code, out, err } = repository.run("check design.json");
    assert_eq!((code, &*err), (1, "charrette: design.json has drifted: 4 differences\n"));
    assert!(
        out.contains(r#"compose.yaml:4: missing: The diagram lacks the component "cache"."#),
        "{out}"
    );
    assert!(
        out.contains(r#"compose.yaml:4: gone: The files no longer have the component "db"."#),
        "{out}"
    );
    let report: Value =
        serde_json::from_str(&repository.run("check design.json --json").out).unwrap();
    let fix = report["fix"].as_str().unwrap();
    assert!(report["drifted"] == true && out.ends_with(&format!("run: {fix}\n")), "{out}");

    let (fix, before) = (fix.strip_prefix("charrette ").unwrap(), repository.read("design.json"));
    assert!(
        repository
            .succeed(&format!("{fix} --dry-run"))
            .contains(r#"+ Added the component "cache"."#)
    );
    assert_eq!(repository.read("design.json"), before);
    repository.succeed(fix);
    repository.succeed("check design.json");
    assert_eq!(labels(&repository.read("design.json").parse().unwrap()), ["Shop", "api", "cache"]);
}

#[test]
fn a_hand_drawn_link_that_no_file_shows_is_unconfirmed_and_passes() {
    let repository = Repository::scanned();
    repository.write("design.mmd", "flowchart LR\n a[Customer] --> b[Web] --> c[API] --> d[DB]");
    assert_eq!(
        repository.succeed("check design.mmd"),
        "design.mmd: unconfirmed: No file shows the link from \"Customer\" to \"Web\".\n\
         design.mmd shows no drift, but the check may not see what has gone from the files.\n"
    );
    assert!(repository.run("scan --update design.mmd").err.contains("only a Room JSON file"));
}

#[test]
fn a_file_with_a_typo_or_an_empty_folder_removes_nothing() {
    let repository = Repository::scanned();
    let workload = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: mailer}\n\
        spec: {template: {spec: {containers: [{name: main, image: shop/mailer}]}}}\n";
    repository.write("mailer.yaml", workload);
    repository.succeed("scan --update design.json");
    let before = repository.read("design.json");
    assert!(before.contains("mailer"));

    repository.write("mailer.yaml", &workload.replace("{name: mailer}", "{name: mailer"));
    repository.succeed("check design.json");
    repository.succeed("scan --update design.json");
    fs::create_dir(repository.0.path().join("empty")).unwrap();
    assert_eq!(repository.run("scan empty --update design.json").code, 1);
    assert_eq!(repository.read("design.json"), before);
}

#[cfg(unix)]
#[test]
fn an_update_keeps_a_files_permissions_and_the_link_to_it() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let repository = Repository::scanned();
    let [file, link] = ["design.json", "link.json"].map(|name| repository.0.path().join(name));
    fs::set_permissions(&file, fs::Permissions::from_mode(0o664)).unwrap();
    symlink(&file, &link).unwrap();
    repository.write("compose.yaml", CACHED_SHOP);

    repository.succeed("scan --update link.json");
    assert!(link.is_symlink() && repository.read("design.json").contains("redis"));
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o664);
}

#[test]
fn a_diff_of_any_two_formats_lists_and_draws_the_changes() {
    let repository = Repository::scanned();
    repository.succeed("convert design.json --out design.drawio");
    assert_eq!(repository.succeed("diff design.json design.drawio"), "No changes.\n");

    repository.write("compose.yaml", CACHED_SHOP);
    let Ran { code, out, .. } = repository.run("diff design.drawio . --json --out changes.svg");
    let summary = "Added 1 component and 1 link; removed 1 component and 1 link.";
    assert_eq!((code, &out.parse::<Value>().unwrap()["summary"]), (1, &json!(summary)));
    let picture = repository.read("changes.svg");
    // One component, one link and the legend.
    assert_eq!(
        ["added", "removed"].map(|it| picture.matches(&format!("class=\"{it}\"")).count()),
        [3, 3]
    );
}

#[tokio::test]
async fn a_room_is_updated_from_the_command_line_as_it_is_over_http() {
    let (suite, repository) = (Setup::new().up().await, Repository::scanned());
    let api = suite.api();
    let id = api.new_room(json!({})).await;
    let (room, update) =
        (format!("/v1/rooms/{id}"), format!("scan --room {id} --server {}", api.base_url()));
    let sync =
        |text: &str| json!({"files": [{"path": "compose.yaml", "text": text}], "sync": true});

    api.post(&format!("{room}/scan"), sync(SHOP)).await.expect(200);
    let removal = json!({"ops": [{"removeNode": {"id": "web"}}]});
    api.post(&format!("{room}/changes"), removal).await.expect(200);
    assert_eq!(repository.succeed(&update), "Already up to date.\n");

    repository.write("compose.yaml", CACHED_SHOP);
    repository.succeed(&format!("{update} --dry-run"));
    assert_eq!(api.get(&room).await.expect(200)["version"], "2");
    repository.succeed(&update);
    assert_eq!(labels(&api.get(&room).await.expect(200)), ["api", "cache"]);
    let again = api.post(&format!("{room}/scan"), sync(CACHED_SHOP)).await.expect(200);
    assert_eq!(
        (&again["change"]["version"], &again["difference"]["changes"]),
        (&json!("3"), &json!([]))
    );
}

#[tokio::test]
async fn a_viewer_may_preview_an_update_of_any_size_and_not_make_one() {
    let suite = Setup::new().sign_in().up().await;
    let (ana, bob) = (suite.api().as_user("ana"), suite.api().as_user("bob"));
    let room = format!("/v1/rooms/{}", ana.new_room(json!({})).await);
    ana.put(&format!("{room}/members/bob"), json!({"role": "MEMBER_ROLE_VIEWER"}))
        .await
        .expect(200);

    let import = bob.request(Method::POST, &format!("{room}/import?sync=true&dryRun=true"));
    assert_eq!(items(&Response::of(import.body(SHOP)).await.expect(200)["nodes"]).len(), 3);
    let files = json!([{"path": "compose.yaml", "text": SHOP}, {"path": "notes.txt", "text": "x".repeat(3 << 20)}]);
    bob.post(&format!("{room}/scan"), json!({"files": files, "dryRun": true})).await.expect(200);
    bob.post(&format!("{room}/scan"), json!({"files": files})).await.expect(403);
    assert_eq!(ana.get(&room).await.expect(200)["version"], "0");
}

#[test]
fn our_own_architecture_picture_is_true_of_our_manifests() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let check = command("charrette")
        .current_dir(root)
        .args(["check", "docs/images/architecture.json", "k8s"])
        .output()
        .unwrap();
    assert!(check.status.success(), "{}", String::from_utf8_lossy(&check.stdout));
}
