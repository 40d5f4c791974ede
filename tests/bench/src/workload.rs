//! What the stand-in answers, to the suite and to its peers alike.

use std::time::Duration;

use anyhow::{Result, ensure};
use charrette_stand_in::{Reply, StandIn};
use charrette_suite::{Chat, Setup, script};
use serde_json::{Value, json};

use crate::measure::report;

pub const REQUEST: &str =
    "A shop with search, checkout and order tracking, for 10,000 orders a day.";
pub const TOKEN_PAUSE: Duration = Duration::from_millis(1);

/// A valid plan of about 1.3 KB, the size of reply that the peers' published figures use.
pub fn small_plan() -> Value {
    script::chain_json(&["Storefront", "API Gateway", "Order Service", "Orders DB", "Reporting"])
}

/// A plan as models are asked to write it, with typed parts, a flow, decisions and sections. It
/// is about 2.6 KB.
pub fn rich_plan() -> Result<Value> {
    Ok(serde_json::from_str(include_str!("../plan.json"))?)
}

/// A plan of the largest size, in which each component has up to four links.
pub fn full_plan() -> Value {
    let names: Vec<_> = (1..=24).map(|number| format!("Component {number}")).collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    let tree = (1..24).map(|child| (names[(child - 1) / 2], names[child]));
    let across = (12..23).step_by(2).map(|leaf| (names[leaf], names[leaf + 1]));
    script::plan_json(&names, &tree.chain(across).collect::<Vec<_>>())
}

#[derive(Clone, Copy, Debug)]
pub enum Pace {
    OnePiece,
    After(Duration),
    TokenByToken,
}

/// A stand-in that decides to plan, and then gives `plan`.
pub async fn provider(plan: Value, pace: Pace) -> Result<StandIn> {
    let provider = StandIn::start().await?;
    provider.stop_recording().respond(move |call| {
        // LangGraph sends no schema to name its step.
        let analyzes = call.step == "analyze" || call.system.starts_with("Analyze.");
        let reply = if analyzes { script::analysis("plan") } else { Reply::json(plan.clone()) };
        match pace {
            Pace::OnePiece => reply,
            Pace::After(delay) => reply.after(delay),
            Pace::TokenByToken => reply.token_by_token(TOKEN_PAUSE),
        }
    });
    Ok(provider)
}

/// The suite on SQLite files, with the log that a deployment would write.
pub fn on_sqlite() -> Setup {
    Setup::new().env("CHARRETTE_DATABASE_URL", "").env("CHARRETTE_LOG", "warn,charrette=info")
}

/// One turn of two model calls that ends in a plan.
pub async fn plan_turn(chat: &Chat) -> Result<()> {
    let turn = chat.say(REQUEST).await;
    ensure!(turn["reply"]["kind"] == "MESSAGE_KIND_PLAN" && turn["steps"][2].is_null(), "{turn}");
    Ok(())
}

/// How much each step sends to the model, in an empty room and in a starter diagram.
pub async fn prompt_sizes() -> Result<()> {
    let provider = StandIn::start().await?;
    let suite = on_sqlite().provider(&provider).up().await;
    for template in ["", "microservices"] {
        let unconnected = script::plan_json(&["Alpha", "Beta", "Gamma"], &[("Alpha", "Beta")]);
        provider.push(script::analysis("plan")).push(Reply::json(unconnected));
        provider.push(script::chain(&["Alpha", "Beta", "Gamma"]));
        let (api, earlier) = (suite.api(), provider.call_count());
        api.chat(&api.new_room(json!({"template": template})).await, json!({}))
            .await
            .say(REQUEST)
            .await;

        for call in &provider.calls()[earlier..] {
            let (prompt, schema) = (call.prompt().len(), call.schema().to_string().len());
            let room = if template.is_empty() { "an empty room" } else { template };
            let size = format!("{prompt} + {schema} bytes, about {} tokens", (prompt + schema) / 4);
            report(&format!("{} in {room}: prompt + schema", call.step), size);
        }
    }
    Ok(())
}
