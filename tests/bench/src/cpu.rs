//! CPU time for a model call and for a turn. Each round starts fresh processes, and rounds of the
//! suite and its peers alternate, so that a noisy minute hits both.

use std::time::Duration;

use anyhow::{Result, ensure};
use charrette_proto::{
    model::v1::{
        ChatMessage, GenerateRequest, Speaker, generate_response::Event,
        model_gateway_service_client::ModelGatewayServiceClient,
    },
    time::to_proto,
};
use charrette_runtime::Service;
use charrette_stand_in::StandIn;
use charrette_suite::{Api, Ports, Process, Setup, eventually};
use serde_json::json;
use tonic::transport::Endpoint;

use crate::{
    collector::Collector,
    measure::{Samples, cpu_each},
    peers::Peers,
    workload::{Pace, REQUEST, on_sqlite, plan_turn, provider, rich_plan, small_plan},
};

pub async fn per_model_call(rounds: usize, peers: &Peers) -> Result<()> {
    let whole = provider(small_plan(), Pace::OnePiece).await?;
    let [mut ours, mut tensorzero, mut litellm] = <[Samples; 3]>::default();
    for _ in 0..rounds {
        ours.push(gateway_round(&whole, false, 3000).await?);
        tensorzero.extend(peers.round("tensorzero", &whole, &[]).await?.map(|it| it.cpu_ms));
        litellm.extend(peers.round("litellm", &whole, &[]).await?.map(|it| it.cpu_ms));
    }
    ours.report("CPU per call, model gateway", "ms");
    tensorzero.report("CPU per call, TensorZero embedded", "ms");
    litellm.report("CPU per call, LiteLLM proxy", "ms");
    ours.report_ratio("share of TensorZero's", &tensorzero);
    Ok(())
}

pub async fn gateway_round(provider: &StandIn, stream: bool, calls: u32) -> Result<f64> {
    let ports = Ports::claim();
    let mut command = Setup::new().provider(provider).command(Service::ModelGateway.name());
    command.arg(format!("--listen={}", ports.address(0)));
    let gateway = Process::spawn(command);
    let endpoint = Endpoint::from_shared(ports.url(0))?;
    let channel = eventually("the gateway", || async { endpoint.connect().await.ok() }).await;
    let mut client = ModelGatewayServiceClient::new(channel);

    let schema = json!({
        "type": "object", "additionalProperties": false, "required": ["summary"],
        "properties": {"summary": {"type": "string"}},
    });
    let request = GenerateRequest {
        step: "plan".into(),
        system: "You design systems. ".repeat(50),
        messages: vec![ChatMessage { speaker: Speaker::User.into(), text: REQUEST.into() }],
        schema_json: schema.to_string(),
        accept_schema_json: json!({"type": "object", "required": ["components"]}).to_string(),
        timeout: Some(to_proto(Duration::from_secs(30))),
        stream,
        ..GenerateRequest::default()
    };
    cpu_each(&[gateway.id()], calls, async || {
        let (mut events, mut last) = (client.generate(request.clone()).await?.into_inner(), None);
        while let Some(response) = events.message().await? {
            last = response.event;
        }
        ensure!(matches!(last, Some(Event::Completion(_))), "{last:?}");
        Ok(())
    })
    .await
}

pub async fn per_turn(rounds: usize, peers: &Peers, postgres: Option<&str>) -> Result<()> {
    let whole = provider(rich_plan()?, Pace::OnePiece).await?;
    let [mut sqlite, mut traced, mut apart, mut on_postgres, mut peer, mut peer_on_postgres] =
        <[Samples; 6]>::default();
    for _ in 0..rounds {
        sqlite.push(together(on_sqlite().provider(&whole), 300).await?);
        peer.extend(peers.round("langgraph", &whole, &[]).await?.map(|it| it.cpu_ms));

        let collector = Collector::start().await?;
        traced.push(together(collector.export_from(on_sqlite().provider(&whole)), 300).await?);
        ensure!(collector.exports() > 0, "no spans reached the collector");

        let mut cluster = on_sqlite().provider(&whole).cluster(1).await;
        let processes = Service::ALL.map(|service| cluster.process(service, 0).id());
        apart.push(turn_round(&cluster.api(0), &processes, 300).await?);
        drop(cluster);

        if let Some(url) = postgres {
            let setup = on_sqlite().provider(&whole).env("CHARRETTE_DATABASE_URL", url);
            on_postgres.push(together(setup, 300).await?);
            peer_on_postgres
                .extend(peers.round("langgraph", &whole, &[url]).await?.map(|it| it.cpu_ms));
        }
    }
    sqlite.report("CPU per turn, charrette up, SQLite", "ms");
    traced.report("CPU per turn, charrette up, SQLite, tracing on", "ms");
    apart.report("CPU per turn, five processes, SQLite", "ms");
    peer.report("CPU per turn, LangGraph, SQLite", "ms");
    sqlite.report_ratio("share of LangGraph's, charrette up", &peer);
    apart.report_ratio("share of LangGraph's, five processes", &peer);
    on_postgres.report("CPU per turn, charrette up, PostgreSQL (server left out)", "ms");
    peer_on_postgres.report("CPU per turn, LangGraph, PostgreSQL (server left out)", "ms");
    on_postgres.report_ratio("share of LangGraph's, PostgreSQL", &peer_on_postgres);
    Ok(())
}

pub async fn together(setup: Setup, turns: u32) -> Result<f64> {
    let suite = setup.up().await;
    turn_round(&suite.api(), &[suite.process.id()], turns).await
}

/// Each turn is the first of its session, as each of LangGraph's is of its thread. The sessions
/// are made beforehand.
async fn turn_round(api: &Api, processes: &[u32], turns: u32) -> Result<f64> {
    let room = api.new_room(json!({})).await;
    let mut chats = Vec::new();
    for _ in 0..turns + turns / 6 {
        chats.push(api.chat(&room, json!({})).await);
    }
    let mut chats = chats.iter().cycle();
    cpu_each(processes, turns, async || match chats.next() {
        Some(chat) => plan_turn(chat).await,
        None => Ok(()),
    })
    .await
}
