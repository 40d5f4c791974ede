//! `charrette up` and `charrette token`.

use std::{future::ready, net::TcpListener};

use charrette_stand_in::{Gate, Reply, StandIn};
use charrette_suite::{Api, Ports, Process, Setup, eventually, script};
use tempfile::TempDir;

/// Starts `up` with its data in the default folder under `home`, and reads the address it prints.
async fn up(setup: Setup, home: &TempDir, listen: &str) -> (Process, Api) {
    let mut command = setup.env("HOME", home.path().display()).command("charrette");
    command.args(["up", "--listen", listen]);
    let mut process = Process::spawn(command);
    let url = eventually("the address", || {
        process.assert_running();
        ready(printed(&process, "Charrette is ready at"))
    })
    .await;
    (process, Api::new(&url))
}

/// What follows `label` on its line.
fn printed(process: &Process, label: &str) -> Option<String> {
    let log = process.log();
    let (_, rest) = log.split_once(label)?;
    Some(rest.split_once('\n')?.0.trim().to_owned())
}

/// The exit code and standard error of an `up` that cannot start.
fn failure(setup: Setup, arguments: &[&str]) -> (Option<i32>, String) {
    let data = TempDir::new().unwrap();
    let mut command = setup.env("CHARRETTE_DATA", data.path().display()).command("charrette");
    let output = command.arg("up").args(arguments).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[tokio::test]
async fn up_is_ready_when_it_says_so_and_keeps_its_data_between_runs() {
    let home = TempDir::new().unwrap();
    let (mut process, api) = up(Setup::new(), &home, "127.0.0.1:0").await;
    let chat = api.chat_in_new_room().await;
    assert_eq!(chat.say("a URL shortener").await["status"], "TURN_STATUS_COMPLETE");
    assert!(printed(&process, "Designer").unwrap().starts_with("built-in"));
    assert!(printed(&process, "Data").unwrap().starts_with(home.path().to_str().unwrap()));
    assert!(process.terminate().await.success());

    let (_process, api) = up(Setup::new(), &home, "127.0.0.1:0").await;
    assert_eq!(api.get(&chat.path("")).await.expect(200)["cursor"], "2");
}

#[tokio::test]
async fn grpc_takes_the_next_ports_and_moves_off_one_that_is_taken() {
    let (home, ports) = (TempDir::new().unwrap(), Ports::claim());
    let _taken = TcpListener::bind(ports.address(1)).unwrap();

    let (process, api) = up(Setup::new(), &home, &ports.address(0).to_string()).await;

    api.get("/readyz").await.expect(200);
    assert_ne!(printed(&process, "gRPC session").unwrap(), ports.address(1).to_string());
    assert_eq!(printed(&process, "gRPC canvas").unwrap(), ports.address(3).to_string());
}

#[test]
fn up_fails_in_one_line_that_names_the_cause() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();

    for (arguments, cause) in [
        (["--listen", &address].as_slice(), address.as_str()),
        (&["--listen", "127.0.0.1:0", "--database-url", "nonsense"], "postgres://"),
        (&["--listen", "127.0.0.1:0", "--model", "nobody:nothing"], "nobody"),
    ] {
        let (code, complaint) = failure(Setup::new(), arguments);
        assert_eq!((code, complaint.lines().count()), (Some(1), 1), "{complaint}");
        assert!(complaint.contains(cause), "{complaint}");
    }
}

#[tokio::test]
async fn a_secret_alone_turns_sign_in_on_and_token_mints_for_it() {
    let setup = Setup::new().env("CHARRETTE_JWT_SECRET", Setup::JWT_SECRET);
    let minted = setup.command("charrette").args(["token", "--user", "ada"]).output().unwrap();
    let suite = setup.up().await;

    assert_eq!(suite.api().get("/v1/info").await.status, 401);
    let ada = suite.api().with_token(str::from_utf8(&minted.stdout).unwrap().trim());
    let info = ada.get("/v1/info").await.expect(200);
    assert_eq!((&info["user"], &info["signIn"]), (&"ada".into(), &true.into()));
}

#[tokio::test]
async fn sigterm_ends_streams_and_lets_a_running_turn_finish() {
    let (provider, gate) = (StandIn::start().await.unwrap(), Gate::new());
    provider.push(script::analysis("plan").held_by(&gate)).respond(script::always_plans);
    let setup = Setup::new().provider(&provider).env("CHARRETTE_DRAIN_TIMEOUT", "60s");
    let mut suite = setup.up().await;
    let chat = suite.api().chat_in_new_room().await;
    let mut events = chat.api.events(&chat.room_path("/events")).await;

    let terminate = async {
        provider.wait_for_calls(1).await;
        suite.process.terminate().await
    };
    let answer_once_draining = async {
        assert!(events.next().await.is_none());
        gate.open();
    };
    let (turn, exit, ()) = tokio::join!(chat.say("a shop"), terminate, answer_once_draining);

    assert_eq!(turn["reply"]["kind"], "MESSAGE_KIND_PLAN");
    assert!(exit.success());
}

#[tokio::test]
async fn a_turn_that_outlasts_the_drain_is_handed_to_the_next_start() {
    let provider = StandIn::start().await.unwrap();
    provider.push(Reply::hang()).respond(script::always_plans);
    let setup = Setup::new().provider(&provider).env("CHARRETTE_DRAIN_TIMEOUT", "100ms");
    let mut suite = setup.up().await;
    let chat = suite.api().chat_in_new_room().await;
    let turn = chat.begin("a shop").await;
    provider.wait_for_calls(1).await;

    assert!(suite.process.terminate().await.success());
    suite.restart().await;

    assert_eq!(chat.settled(&turn).await["reply"]["kind"], "MESSAGE_KIND_PLAN");
}
