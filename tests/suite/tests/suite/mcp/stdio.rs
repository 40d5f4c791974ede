//! `charrette mcp`, and the server that it finds or runs.

use std::{
    fs,
    process::{Command, Stdio},
};

use charrette_suite::{Api, Mcp, Ports, Setup, ToolResult, patiently};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines},
    process::{Child, ChildStdout},
};

use super::shop;

/// A coding agent with its own `charrette mcp`.
struct Agent {
    process: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Agent {
    fn start(mut command: Command, listen: &str) -> Self {
        command.args(["mcp", "--listen", listen]).env("CHARRETTE_LOG", "info");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process =
            tokio::process::Command::from(command).kill_on_drop(true).spawn().unwrap();
        Self { output: BufReader::new(process.stdout.take().unwrap()).lines(), process }
    }

    /// The next line must be the answer, so nothing else may be on standard output.
    async fn call(&mut self, tool: &str, arguments: Value) -> ToolResult {
        let request = Mcp::message("tools/call", json!({"name": tool, "arguments": arguments}));
        let input = self.process.stdin.as_mut().unwrap();
        input.write_all(format!("{request}\n").as_bytes()).await.unwrap();
        let line = patiently("an answer", self.output.next_line()).await.unwrap().unwrap();
        ToolResult::from_json(&serde_json::from_str::<Value>(&line).unwrap()["result"])
    }

    async fn leave(mut self) {
        drop(self.process.stdin.take());
        assert!(patiently("the exit", self.process.wait()).await.unwrap().success());
        assert_eq!(self.output.next_line().await.unwrap(), None);
    }
}

/// The origin of a result's link, after checking that the room is served there.
async fn site(result: &ToolResult) -> &str {
    let (site, room) = result.line("link").split_once("/rooms/").unwrap();
    let api = Api::new(site);
    api.get(&format!("/rooms/{room}")).await.expect(200);
    api.get(&format!("/v1/rooms/{room}")).await.expect(200);
    site
}

#[tokio::test]
async fn two_agents_share_a_data_folder_and_the_second_outlives_the_first() {
    let (data, ports) = (tempfile::tempdir().unwrap(), Ports::claim());
    let setup = Setup::new().env("CHARRETTE_DATA", data.path().display());
    let start = || Agent::start(setup.command("charrette"), &ports.address(0).to_string());

    let mut first = start();
    let proposed = first.call("propose_change", json!({"proposal": shop()})).await;
    assert_eq!(site(&proposed).await, ports.url(0));
    let mut second = start();
    second.call("list_rooms", json!({})).await.says(proposed.line("room"));
    first.leave().await;

    let approval = json!({"room": proposed.line("room"), "plan": proposed.line("plan")});
    site(second.call("apply_plan", approval).await.says("The plan is drawn")).await;
    second.leave().await;
    start().leave().await;
}

#[tokio::test]
async fn an_agent_joins_a_running_up_and_carries_on_when_that_stops() {
    let data = tempfile::tempdir().unwrap();
    let setup = Setup::new().env("CHARRETTE_DATA", data.path().display());
    let mut suite = setup.clone().env("CHARRETTE_DATABASE_URL", "").up().await;
    let mut agent = Agent::start(setup.command("charrette"), "127.0.0.1:0");

    let proposed = agent.call("propose_change", json!({"proposal": shop()})).await;
    assert_eq!(site(&proposed).await, suite.api().base_url());
    suite.process.terminate().await;
    let approval = json!({"room": proposed.line("room"), "plan": proposed.line("plan")});
    site(agent.call("apply_plan", approval).await.says("The plan is drawn")).await;
    agent.leave().await;
}

#[tokio::test]
async fn a_scan_reads_only_the_working_folder_and_a_second_one_updates() {
    let home = tempfile::tempdir().unwrap();
    let (repository, outside) = (home.path().join("shop"), home.path().join("outside.yaml"));
    let compose = |store| {
        format!(
            "services:\n  api: {{image: api}}\n  web: {{image: web}}\n  {store}: {{image: {store}}}\n"
        )
    };
    fs::create_dir(&repository).unwrap();
    fs::write(repository.join("compose.yaml"), compose("redis")).unwrap();
    fs::write(&outside, compose("hidden")).unwrap();
    std::os::unix::fs::symlink(&outside, repository.join("compose.override.yaml")).unwrap();
    let mut command =
        Setup::new().env("CHARRETTE_DATA", home.path().join("data").display()).command("charrette");
    command.current_dir(&repository);
    let mut agent = Agent::start(command, "127.0.0.1:0");

    for path in ["..", "../outside.yaml", "compose.override.yaml", outside.to_str().unwrap()] {
        let refused = agent.call("import_design", json!({"path": path})).await;
        assert!(refused.says("inside the working folder").is_error);
    }
    let first = agent.call("import_design", json!({"path": "."})).await;
    first.says("3 components").says("outside the folder");
    fs::write(repository.join("compose.yaml"), compose("postgres")).unwrap();
    let second = agent.call("import_design", json!({"path": "."})).await;
    assert_eq!(second.says("Removed:").line("room"), first.line("room"));

    let read = agent.call("read_design", json!({"room": "shop", "view": "full"})).await;
    assert!(!read.says("3 components").says("compose.yaml:4").text.contains("hidden"));
    agent.leave().await;
}
