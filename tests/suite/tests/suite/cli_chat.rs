//! `charrette chat`, driven as a script would drive it.

mod document;
mod drawing;

use std::{fs, process::Stdio};

use axum::{Json, Router, body::Bytes, http::Uri};
use charrette_stand_in::{Fault, Reply, StandIn};
use charrette_suite::{Response, Setup, Suite, items, patiently, script, text};
use reqwest::{Method, StatusCode};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::{io::AsyncWriteExt, net::TcpListener, process::Child};

/// A user's folder, with the suite's data inside it.
struct Desk {
    setup: Setup,
    folder: TempDir,
}

#[derive(Debug)]
struct Ended {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Desk {
    fn new(setup: Setup) -> Self {
        let folder = TempDir::new().unwrap();
        Self { setup: setup.env("CHARRETTE_DATA", folder.path().display()), folder }
    }

    fn facing(suite: &Suite) -> Self {
        Self::new(Setup::new().env("CHARRETTE_SERVER", suite.api().base_url()))
    }

    fn start(&self, arguments: &[&str]) -> Child {
        let mut command = tokio::process::Command::from(self.setup.command("charrette"));
        command.arg("chat").args(arguments).current_dir(self.folder.path()).kill_on_drop(true);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    async fn chat(&self, arguments: &[&str], input: &str) -> Ended {
        let mut child = self.start(arguments);
        child.stdin.take().unwrap().write_all(input.as_bytes()).await.unwrap();
        Ended::of(child).await
    }

    fn write(&self, name: &str, contents: impl ToString) {
        fs::write(self.folder.path().join(name), contents.to_string()).unwrap();
    }

    fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.folder.path().join(name)).ok()
    }
}

impl Ended {
    async fn of(child: Child) -> Self {
        let output = patiently("the chat to end", child.wait_with_output()).await.unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Self { code: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    fn well(self) -> Self {
        assert_eq!(self.code, Some(0), "{self:?}");
        self
    }

    #[track_caller]
    fn printed(&self, texts: &[&str]) {
        for text in texts {
            assert!(self.stdout.contains(text), "no {text:?} in\n{}", self.stdout);
        }
    }

    #[track_caller]
    fn badly(self, cause: &str) {
        let complaint = self.stderr.lines().last().unwrap_or_default();
        assert_eq!(self.code, Some(1), "{self:?}");
        assert!(complaint.starts_with("charrette: ") && complaint.contains(cause), "{self:?}");
    }
}

async fn rooms(suite: &Suite) -> Vec<Value> {
    items(&suite.api().get("/v1/rooms").await.expect(200)["rooms"]).to_vec()
}

#[tokio::test]
async fn with_no_key_and_no_server_yes_draws_and_continue_picks_it_up() {
    let desk = Desk::new(Setup::new());
    desk.chat(&["--continue"], "").await.badly("no conversation");

    let prompt = "a URL shortener with click analytics";
    let first = desk.chat(&["--yes", prompt, "--out", "design.svg"], "").await.well();
    assert!(first.stderr.contains("not a language model") && first.stdout.contains("Added"));
    assert!(desk.read("design.svg").unwrap().contains("<svg"));

    let second = desk.chat(&["--continue", "--out", "design.mmd"], "").await.well();
    assert!(second.stderr.contains(&format!("You: {prompt}")), "{second:?}");
    assert!(desk.read("design.mmd").unwrap().contains("flowchart"));
}

#[tokio::test]
async fn yes_skips_the_questions_and_takes_its_prompt_from_a_pipe() {
    let provider = StandIn::start().await.unwrap();
    provider.push(script::questions(&["Is it global?"])).push(script::chain(&["Web", "API"]));

    let desk = Desk::new(Setup::new().provider(&provider));
    let ended = desk.chat(&["--yes"], "a shop\nwith a basket\n").await.well();

    assert_eq!(provider.steps(), ["analyze", "plan"]);
    assert!(provider.calls()[0].prompt().contains("with a basket"));
    for line in ["Web → API", "Storage: PostgreSQL", "One region", "Added 2 components"] {
        assert!(ended.stdout.contains(line), "{line} in {ended:?}");
    }
}

#[tokio::test]
async fn yes_fails_and_writes_nothing_when_nothing_is_drawn() {
    let provider = StandIn::start().await.unwrap();
    provider.push(script::analysis("reply")).respond(|_| Reply::fault(Fault::Billing));
    let desk = Desk::new(Setup::new().provider(&provider));

    desk.chat(&["--yes", "hello", "--out", "a.svg"], "").await.badly("nothing was drawn");
    desk.chat(&["--yes", "a shop", "--out", "a.svg"], "").await.badly("USAGE_LIMIT");
    assert_eq!(desk.read("a.svg"), None);
}

#[tokio::test]
async fn yes_removes_nothing_without_allow_edits() {
    let provider = StandIn::start().await.unwrap();
    provider.respond(|call| {
        let mut plan = script::plan_json(&[], &[]);
        plan["edits"] = json!([{"action": "remove", "target": "User DB", "value": ""}]);
        if call.step == "analyze" { script::analysis("plan") } else { Reply::json(plan) }
    });
    let suite = Setup::new().provider(&provider).up().await;
    let (desk, api) = (Desk::facing(&suite), suite.api());
    let room = api.new_room(json!({"template": "microservices"})).await;
    let has_database =
        async || api.get(&format!("/v1/rooms/{room}")).await.text().contains("User DB");

    desk.chat(&["--yes", "--room", &room, "drop it"], "").await.badly("--allow-edits");
    desk.chat(&["--continue", "--allow-edits", "drop it"], "n\n").await.well();
    desk.chat(&["--yes", "--continue"], "").await.badly("--allow-edits");
    assert!(has_database().await);

    desk.chat(&["--yes", "--continue", "--allow-edits"], "").await.well();
    assert_eq!(
        items(&api.get(&format!("/v1/rooms/{room}/changes")).await.body["changes"]).len(),
        2
    );
}

#[tokio::test]
async fn piped_lines_answer_revise_approve_and_undo() {
    let provider = StandIn::start().await.unwrap();
    provider.push(script::questions(&["Is it global?", "Is it paid?", "Which cloud?"]));
    provider.respond(script::always_plans);
    let suite = Setup::new().provider(&provider).up().await;
    let desk = Desk::facing(&suite);

    let lines = "a shop\n2\n\nour own racks\nuse Postgres\ny\n/export drawn.json\n/undo\n";
    desk.chat(&[], lines).await.well();

    let room = &rooms(&suite).await[0];
    assert_eq!((&room["title"], &room["nodeCount"]), (&json!("A shop"), &json!(0)));
    assert!(desk.read("drawn.json").unwrap().contains("Orders DB"));
    let sessions = suite.api().get(&format!("/v1/rooms/{}/sessions", text(&room["id"]))).await.body;
    let path = format!("/v1/sessions/{}/messages", text(&sessions["sessions"][0]["id"]));
    let messages = &suite.api().get(&path).await.expect(200)["messages"];
    let answers = items(&messages[2]["answers"]["answers"]).iter();
    let answers: Vec<_> = answers.map(|it| (text(&it["question"]), text(&it["answer"]))).collect();
    assert_eq!(answers, [("Is it global?", "No"), ("Which cloud?", "our own racks")]);
    assert_eq!(messages[4]["text"], "use Postgres");
}

#[tokio::test]
async fn ctrl_c_cancels_the_turn() {
    let provider = StandIn::start().await.unwrap();
    provider.push(Reply::hang());
    let suite = Setup::new().provider(&provider).up().await;
    let chat = suite.api().chat_in_new_room().await;
    let desk = Desk::facing(&suite);
    let child = desk.start(&["--yes", "--session", &chat.session_id, "a shop"]);

    let calls = provider.wait_for_calls(1).await;
    kill_process(Pid::from_raw(child.id().unwrap() as i32).unwrap(), Signal::INT).unwrap();

    assert_eq!(Ended::of(child).await.code, Some(130));
    patiently("the provider request to be aborted", calls[0].aborted()).await;
    assert_eq!(chat.session().await["messages"][1]["errorCode"], "CANCELLED");
}

#[tokio::test]
async fn text_from_a_model_or_a_room_cannot_drive_the_terminal() {
    const HOSTILE: &str = "a\x1b[2Jb\u{9b}c\x07\rd";
    let provider = StandIn::start().await.unwrap();
    let mut plan = script::chain_json(&[HOSTILE, "API"]);
    (plan["summary"], plan["flows"]) = (HOSTILE.into(), json!([HOSTILE]));
    provider.push(script::questions(&[HOSTILE])).push(Reply::json(plan));
    let suite = Setup::new().provider(&provider).up().await;
    let room = suite.api().new_room(json!({"title": HOSTILE})).await;
    let desk = Desk::facing(&suite);

    let first = desk.chat(&["--room", &room, HOSTILE], "/skip\ny\n/show\n").await.well();
    let second = desk.chat(&["--continue"], "").await.well();

    let printed = [first.stdout, first.stderr, second.stderr].concat();
    assert!(printed.contains("[2Jb"), "{printed}");
    assert!(!printed.contains(|it: char| it.is_control() && it != '\n'), "{printed:?}");
}

#[tokio::test]
async fn a_chat_starts_from_a_template_or_a_file_and_a_bad_start_leaves_no_room() {
    let suite = Setup::new().up().await;
    let desk = Desk::facing(&suite);
    fs::write(desk.folder.path().join("good.mmd"), "flowchart LR\n Till --> Ledger").unwrap();
    fs::write(desk.folder.path().join("bad.txt"), "no diagram at all").unwrap();

    desk.chat(&["--template", "nope"], "").await.badly("microservices");
    desk.chat(&["--import", "bad.txt"], "").await.badly("bad.txt");
    desk.chat(&["--import", "missing.mmd"], "").await.badly("missing.mmd");
    desk.chat(&["a shop", "--out", "design.bmp"], "").await.badly(".svg");
    desk.chat(&["--yes"], "").await.badly("needs a prompt");
    assert_eq!(rooms(&suite).await, [Value::Null; 0]);

    let both = ["--template", "microservices", "--import", "good.mmd"];
    let shown = desk.chat(&both, "/show\n").await.well().stdout;
    assert!(shown.contains("User Service") && shown.contains("Till → Ledger"), "{shown}");
}

#[tokio::test]
async fn a_server_with_sign_in_needs_a_token() {
    let suite = Setup::new().sign_in().up().await;
    let desk = Desk::facing(&suite);

    desk.chat(&["--yes", "a URL shortener"], "").await.badly("--token");
    desk.chat(&["--yes", "a URL shortener", "--token", &Setup::token("ada")], "").await.well();
}

#[tokio::test]
async fn a_chat_runs_beside_up_on_the_same_data() {
    let suite = Setup::new().sign_in().up().await;
    let api = suite.api().as_user("local");
    let room = api.new_room(json!({})).await;
    let mut events = api.events(&format!("/v1/rooms/{room}/events")).await;

    let mut chat = tokio::process::Command::from(suite.cli());
    chat.env("CHARRETTE_LISTEN", api.base_url().trim_start_matches("http://"));
    let chat = chat.args(["chat", "--yes", "--room", &room, "a URL shortener"]).output();
    let output = patiently("the chat to end", chat).await.unwrap();

    assert!(output.status.success(), "{output:?}");
    assert_eq!(events.next_named("change").await.data["kind"], "CHANGE_KIND_PLAN");
}

/// A proxy that answers as a later release might: with a new field in every object.
async fn later_release(suite: &Suite) -> String {
    fn add_field(json: &mut Value) {
        match json {
            Value::Object(fields) => {
                fields.values_mut().for_each(add_field);
                fields.insert("addedLater".into(), true.into());
            }
            Value::Array(items) => items.iter_mut().for_each(add_field),
            _ => {}
        }
    }

    proxy(suite, async |_| {}, add_field).await
}

/// Passes requests on to the suite. `before` gets the body of each, and `after` may alter its answer.
async fn proxy<F: Future<Output = ()> + Send>(
    suite: &Suite,
    before: impl Fn(Bytes) -> F + Clone + Send + Sync + 'static,
    after: fn(&mut Value),
) -> String {
    let api = suite.api();
    let relay = move |method: Method, uri: Uri, body: Bytes| async move {
        if uri.path().ends_with("/events") {
            return (StatusCode::NOT_FOUND, Json(Value::Null));
        }
        before(body.clone()).await;
        let mut response = Response::of(api.request(method, &uri.to_string()).body(body)).await;
        after(&mut response.body);
        (StatusCode::from_u16(response.status).unwrap(), Json(response.body))
    };
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, Router::new().fallback(relay)).into_future());
    url
}

#[tokio::test]
async fn a_chat_works_with_a_server_that_has_added_fields() {
    let suite = Setup::new().up().await;
    let desk = Desk::new(Setup::new().env("CHARRETTE_SERVER", later_release(&suite).await));

    desk.chat(&["--yes", "a URL shortener"], "").await.well();
    let shown = desk.chat(&["--continue"], "/show\n/undo\n").await.well().stdout;

    assert!(shown.contains("Connections"), "{shown}");
    assert_eq!(rooms(&suite).await[0]["nodeCount"], 0);
}
