//! The commands on rooms, `chat --json` and `completions`, as a script uses them.

use std::{fs, process::Command};

use charrette_runtime::Service;
use charrette_suite::{Setup, items, text};
use serde_json::{Value, json};
use tempfile::TempDir;

const SHOP: &str =
    "---\ntitle: Tea shop\n---\nflowchart LR\n  web[Web] --> api[API] --> db[(Orders)]\n";

/// A working folder, with a data folder inside it.
struct Script {
    setup: Setup,
    folder: TempDir,
}

impl Script {
    fn new(setup: Setup) -> Self {
        let folder = TempDir::new().unwrap();
        let setup = setup.env("CHARRETTE_DATA", folder.path().join("data").display());
        let script = Self { setup: setup.env("CHARRETTE_DATABASE_URL", ""), folder };
        script.write("shop.mmd", SHOP);
        script
    }

    fn write(&self, name: &str, contents: &str) {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn read(&self, name: &str) -> Option<String> {
        let bytes = fs::read(self.folder.path().join(name)).ok()?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Whether it succeeded, its standard output and its standard error.
    fn run(&self, arguments: &[&str]) -> (bool, String, String) {
        let mut command = self.setup.command("charrette");
        let output = command.args(arguments).current_dir(self.folder.path()).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        (output.status.success(), out, err)
    }

    #[track_caller]
    fn output(&self, arguments: &[&str]) -> String {
        let (succeeded, stdout, stderr) = self.run(arguments);
        assert!(succeeded, "{stderr}");
        stdout
    }

    #[track_caller]
    fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.output(&[arguments, &["--json"]].concat())).unwrap()
    }

    #[track_caller]
    fn fails(&self, arguments: &[&str], cause: &str) {
        let (succeeded, stdout, stderr) = self.run(arguments);
        assert!(!succeeded && stdout.is_empty() && stderr.contains(cause), "{stdout}{stderr}");
    }
}

#[test]
fn a_file_is_imported_listed_and_exported_with_no_server() {
    let script = Script::new(Setup::new());
    assert_eq!(script.json(&["rooms"]), json!({"rooms": []}));

    let imported = script.json(&["import", "shop.mmd"]);
    let id = text(&imported["roomId"]);
    let link = format!("http://127.0.0.1:7420/rooms/{id}");
    assert_eq!((&imported["title"], &imported["nodeCount"]), (&json!("Tea shop"), &json!(3)));
    assert_eq!(imported["link"], link);

    script.output(&["import", "shop.mmd", "--title", "Billing"]);
    let found = script.json(&["rooms", "TEA"]);
    let [room] = items(&found["rooms"]) else { panic!("{found}") };
    assert_eq!((&room["id"], &room["link"]), (&json!(id), &json!(link)));
    let table = script.output(&["rooms"]);
    assert!(table.find("Billing").unwrap() < table.find("Tea shop").unwrap(), "{table}");

    let outs = ["--out", "a.svg", "--out", "b.png", "--out", "c.md"];
    let exported = script.json(&[&["export", "tea shop"], &outs[..]].concat());
    assert_eq!((&exported["roomId"], &exported["version"]), (&json!(id), &json!(1)));
    let formats: Vec<_> = items(&exported["files"]).iter().map(|it| text(&it["format"])).collect();
    assert_eq!(formats, ["svg", "png", "markdown"]);
    for (name, start) in [("a.svg", "<svg"), ("b.png", "PNG"), ("c.md", "# Tea shop")] {
        assert!(script.read(name).unwrap().contains(start), "{name}");
    }
    let around = script.output(&["export", &link, "--to", "mermaid", "--view", "around:Web"]);
    assert!(around.contains("API") && !around.contains("Orders"), "{around}");
}

#[test]
fn a_failure_leaves_no_room_and_no_file() {
    let script = Script::new(Setup::new());
    script.write("notes.txt", "nothing to draw");
    script.fails(&["import", "notes.txt"], "notes.txt");
    assert_eq!(script.json(&["rooms"]), json!({"rooms": []}));

    script.output(&["import", "shop.mmd"]);
    script.fails(&["export", "Tea shop", "--out", "a.svg", "--out", "b.sequence.mmd"], "flow");
    script.fails(&["export", "Tea shop", "--out", "a.svg", "--out", "no/b.svg"], "no/b.svg");
    assert_eq!(script.read("a.svg"), None);

    script.fails(&["export", "Tea"], "there is “Tea shop”");
    script.output(&["import", "shop.mmd"]);
    script.fails(&["export", "Tea shop"], "several rooms have that title");
}

#[test]
fn a_room_is_kept_in_step_with_a_file_or_a_folder() {
    let script = Script::new(Setup::new());
    script.output(&["import", "shop.mmd"]);
    let sync = ["import", "shop.mmd", "--room", "Tea shop", "--sync"];
    assert_eq!(script.json(&sync)["changes"], json!([]));

    script.write("shop.mmd", &format!("{SHOP}  api --> mail[Mailer]\n"));
    assert!(script.output(&[&sync[..], &["--dry-run"]].concat()).contains("Mailer"));
    let synced = script.json(&sync);
    assert_eq!((&synced["version"], &synced["nodeCount"]), (&json!(2), &json!(4)));
    let before = script.output(&["export", "Tea shop", "--at", "1", "--to", "mermaid"]);
    assert!(before.contains("Orders") && !before.contains("Mailer"), "{before}");

    let compose = "services:\n  api: {image: api, environment: {KEY: hunter2}, depends_on: [db]}\n  \
                   db: {image: postgres}\n";
    script.write("ledger/compose.yaml", compose);
    assert_eq!(script.json(&["import", "ledger"])["title"], "Ledger");
    assert_eq!(script.json(&["import", "ledger", "--room", "ledger", "--sync"])["version"], 1);
    assert!(!script.output(&["export", "ledger"]).contains("hunter2"));
}

#[tokio::test]
async fn commands_join_a_running_up_and_do_not_follow_one_that_was_killed() {
    let script = Script::new(Setup::new().sign_in());
    let mut suite = script.setup.clone().up().await;
    let announced = || std::future::ready(suite.process.log().contains("is ready").then_some(()));
    charrette_suite::eventually("the banner", announced).await;

    let imported = script.json(&["import", "shop.mmd"]);
    let id = text(&imported["roomId"]);
    assert_eq!(imported["link"], format!("{}/rooms/{id}", suite.url(Service::ApiGateway)));
    script.output(&["export", id, "--out", "shop.svg"]);
    assert!(suite.metrics().await.contains("ExportRoom"), "the export was not served by `up`");
    let sessions = suite.api().as_user("local").get(&format!("/v1/rooms/{id}/sessions")).await;
    assert_eq!(sessions.expect(200)["sessions"], json!([]));

    suite.process.kill();
    assert_eq!(script.json(&["rooms"])["rooms"][0]["id"], id);
}

#[test]
fn chat_prints_only_json_when_asked_whether_it_draws_or_fails() {
    let script = Script::new(Setup::new());
    let drawn = script.json(&["chat", "--yes", "a URL shortener with click analytics"]);
    assert!(text(&drawn["link"]).ends_with(text(&drawn["roomId"])), "{drawn}");
    assert_eq!(drawn["reply"]["kind"], "MESSAGE_KIND_RESULT");
    assert!(drawn["nodeCount"].as_u64().unwrap() > 3 && drawn["undrawnPlan"].is_null());

    let session = text(&drawn["sessionId"]);
    let (succeeded, stdout, _) = script.run(&["chat", "--yes", "--json", "--session", session]);
    let failed: Value = serde_json::from_str(&stdout).unwrap();
    assert!(!succeeded && failed["roomId"] == drawn["roomId"], "{failed}");
}

#[test]
fn bash_completes_commands_and_the_values_of_flags() {
    let script = Script::new(Setup::new());
    script.write("completions.bash", &script.output(&["completions", "bash"]));
    let complete = |words: &str| {
        let program = format!(
            "source completions.bash; COMP_WORDS=({words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); \
             _charrette charrette \"${{COMP_WORDS[-1]}}\" \"${{COMP_WORDS[-2]}}\"; echo \"${{COMPREPLY[*]}}\""
        );
        let mut bash = Command::new("bash");
        let output = bash.args(["-c", &program]).current_dir(script.folder.path()).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    assert_eq!(complete("charrette ex"), "export\n");
    assert_eq!(complete("charrette export --to mer"), "mermaid\n");
}

#[test]
fn a_version_from_the_history_is_restored_once() {
    let script = Script::new(Setup::new());
    script.output(&["import", "shop.mmd"]);
    script.output(&["import", "shop.mmd", "--title", "Newer"]);
    script.write("more.mmd", "flowchart LR\n  mail[Mail]\n");
    script.output(&["import", "more.mmd", "--room", "Tea shop"]);
    for (order, first) in [("edited", "Tea shop"), ("created", "Newer")] {
        assert_eq!(script.json(&["rooms", "--order", order])["rooms"][0]["title"], first);
    }
    assert!(script.output(&["history", "Tea shop"]).contains(r#"Imported "Mail"."#));

    for changed in [true, false] {
        let restored = script.json(&["restore", "Tea shop", "1"]);
        assert_eq!((&restored["nodeCount"], &restored["changed"]), (&json!(3), &json!(changed)));
    }
    let latest = script.json(&["history", "Tea shop", "--limit", "1"]);
    let [change] = items(&latest["changes"]) else { panic!("{latest}") };
    assert_eq!((text(&change["version"]), text(&change["summary"])), ("3", "Restored version 1."));
    script.fails(&["restore", "Tea shop", "9"], "no version 9");
}

#[test]
fn a_thread_is_started_answered_and_resolved_by_names_and_numbers() {
    let script = Script::new(Setup::new());
    script.output(&["import", "shop.mmd"]);
    let comments = |rest: &[&'static str]| [&["comments", "Tea shop"], rest].concat();

    let added = script.output(&comments(&["add", "Cache\x1b[2J this?", "--on", "api -> orders"]));
    assert_eq!(added, "Added #1 on the link API → Orders.\n");
    assert_eq!(script.json(&comments(&["reply", "1", "Not yet"]))["number"], 2);
    let listed = script.output(&comments(&[]));
    assert!(listed.contains("this?\n  #2 local") && !listed.contains('\x1b'), "{listed}");

    assert_eq!(script.json(&comments(&["resolve", "#2"]))["resolved"], true);
    assert_eq!(script.json(&comments(&[])), json!({"comments": []}));
    assert_eq!(items(&script.json(&comments(&["list", "--all"]))["comments"]).len(), 2);
    assert_eq!(script.json(&comments(&["reopen", "1"]))["resolved"], false);
    script.fails(&comments(&["add", "Hm", "--on", "Mail"]), r#"nothing called "Mail""#);
    script.fails(&comments(&["resolve", "7"]), "no comment 7");
}

#[tokio::test]
async fn a_room_is_shared_by_name_and_address_and_its_authors_are_named() {
    let owner = Script::new(Setup::new().sign_in());
    let suite = owner.setup.clone().up().await;
    let token = owner.output(&["token", "--user=u2", "--name=Bo Berg", "--email=Bo@shop.test"]);
    let url = suite.url(Service::ApiGateway);
    let bo = Script::new(Setup::new().env("CHARRETTE_SERVER", url).env("CHARRETTE_TOKEN", token));
    assert_eq!(bo.json(&["rooms"]), json!({"rooms": []}));
    owner.output(&["import", "shop.mmd"]);

    owner.fails(&["share", "Tea shop", "Cy"], "nothing was changed: nobody who has signed in");
    let listed = owner.output(&["share", "Tea shop", "bo berg", "cy@shop.test", "--viewer"]);
    let rows: Vec<Vec<_>> = listed.lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(rows[2], ["viewer", "(invited)", "cy@shop.test"]);
    assert_eq!(rows[4], ["viewer", "Bo", "Berg", "bo@shop.test"]);

    bo.output(&["comments", "Tea shop", "add", "Why?"]);
    assert!(owner.output(&["comments", "Tea shop"]).contains("#1 Bo Berg"));
    bo.output(&["share", "Tea shop", "--remove", "BO@shop.test"]);
    let left = owner.json(&["share", "Tea shop", "--remove", "cy@shop.test"]);
    assert_eq!(items(&left["members"]).len(), 1);
}

#[test]
fn a_change_from_another_conversation_keeps_the_requirements_in_the_spec() {
    let script = Script::new(Setup::new());
    let spec = |room: &str| {
        script.output(&["export", room, "--out", "spec.md"]);
        script.read("spec.md").unwrap()
    };
    let made = script.json(&["chat", "--yes", "a URL shortener for 500 redirects a second"]);
    let room = text(&made["roomId"]);
    script.output(&["chat", "--room", room, "--yes", "add rate limiting"]);
    assert!(spec(room).contains("**Goal:** a URL shortener for 500"), "{}", spec(room));

    script.output(&["import", "shop.mmd"]);
    script.output(&["chat", "--room", "Tea shop", "--yes", "add a cache in front of Orders"]);
    assert!(!spec("Tea shop").contains("**Goal:**"), "{}", spec("Tea shop"));
    script.fails(&["review", "Tea shop"], "name it with --room");
}

#[test]
fn a_folder_that_is_refused_leaves_the_other_files_unwritten() {
    let script = Script::new(Setup::new());
    script.output(&["import", "shop.mmd"]);
    let export = ["export", "Tea shop", "--out=shop.svg", "--out=adr/", "--to=adr"];
    script.fails(&export, "no decisions");
    assert_eq!(script.read("shop.svg"), None);
}
