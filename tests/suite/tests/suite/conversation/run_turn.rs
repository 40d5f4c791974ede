//! Which failures the agent calls final, and which it leaves for the session to resume.

use charrette_auth::User;
use charrette_proto::agent::v1::{
    GetDesignerRequest, RunTurnRequest, outcome::Action, run_turn_request::Input,
    run_turn_response::Event,
};
use charrette_runtime::{AgentClient, PeerArgs, Peers, Service, TlsArgs, call};
use charrette_suite::{Ports, Process, eventually};
use tonic::Code;

use super::*;

fn agent_at(url: String) -> AgentClient {
    let urls = PeerArgs { agent_url: vec![url], ..Default::default() };
    let token = format!("Bearer {}", Setup::SERVICE_TOKEN).parse().unwrap();
    Peers::new(Service::Session, &urls, &TlsArgs::default(), Some(&token)).agent().unwrap()
}

async fn run_turn(agent: &AgentClient, user: &str, room_id: &str) -> tonic::Result<Action> {
    let input = Some(Input::Message("a URL shortener with click analytics".into()));
    let request = RunTurnRequest { room_id: room_id.into(), input, ..Default::default() };
    let request = call::as_user(&User::new(user).unwrap(), request);
    let mut events = agent.clone().run_turn(request).await?.into_inner();
    loop {
        if let Some(Event::Outcome(outcome)) = events.message().await?.unwrap().event {
            return Ok(outcome.action.unwrap());
        }
    }
}

#[tokio::test]
async fn the_room_is_read_with_the_users_rights_before_any_model_is_called() {
    let scene = Scene::with(Setup::new().sign_in()).await;
    let ann = scene.suite.api().as_user("ann");
    let room = ann.new_room(json!({})).await;
    let viewer = json!({"role": "MEMBER_ROLE_VIEWER"});
    ann.put(&format!("/v1/rooms/{room}/members/val"), viewer).await.expect(200);
    let agent = agent_at(scene.suite.url(Service::Agent));

    for (user, room, code) in [
        ("val", &*room, "FORBIDDEN"),
        ("stranger", &room, "ROOM_GONE"),
        ("ann", "gone", "ROOM_GONE"),
    ] {
        assert_eq!(run_turn(&agent, user, room).await.unwrap(), Action::ErrorCode(code.into()));
    }
    assert_eq!(scene.provider.call_count(), 0);
}

#[tokio::test]
async fn the_built_in_designer_never_stands_in_for_a_gateway_that_is_down() {
    let setup = Setup::new().sign_in();
    let suite = setup.clone().up().await;
    let room = suite.api().as_user("ann").new_room(json!({})).await;
    let with_gateway = run_turn(&agent_at(suite.url(Service::Agent)), "ann", &room).await;
    assert!(matches!(with_gateway, Ok(Action::Plan(_) | Action::Ask(_))), "{with_gateway:?}");

    let ports = Ports::claim();
    let alone = setup
        .env("CHARRETTE_LISTEN", ports.address(0))
        .env("CHARRETTE_CANVAS_URL", suite.url(Service::Canvas))
        .env("CHARRETTE_MODEL_GATEWAY_URL", ports.url(1));
    let _process = Process::spawn(alone.command("charrette-agent"));
    let agent = agent_at(ports.url(0));
    let is_about_the_gateway = |status: &tonic::Status| {
        status.code() == Code::Unavailable && status.message() == "the model gateway is unavailable"
    };
    eventually("the agent to miss its gateway", || async {
        agent.clone().get_designer(GetDesignerRequest {}).await.err().filter(is_about_the_gateway)
    })
    .await;

    let status = run_turn(&agent, "ann", &room).await.unwrap_err();
    assert!(is_about_the_gateway(&status), "{status}");
}
