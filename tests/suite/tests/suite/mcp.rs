//! The tools for coding agents, at `/mcp` and on standard input.

mod guards;
mod plans;
mod reading;
mod stdio;
mod turns;

use charrette_suite::Mcp;
use serde_json::{Value, json};

/// Three components, with no finding.
fn shop() -> Value {
    json!({
        "summary": "A shop.",
        "components": [
            {"name": "Web", "kind": "client"},
            {"name": "API", "kind": "service"},
            {"name": "Orders DB", "kind": "database", "technology": "PostgreSQL"},
        ],
        "connections": [{"from": "Web", "to": "API"}, {"from": "API", "to": "Orders DB"}],
    })
}

/// Draws a proposal in a new room, and returns the room's id.
async fn draw(mcp: &Mcp, proposal: Value) -> String {
    let proposed = mcp.call("propose_change", json!({"title": "Shop", "proposal": proposal})).await;
    let room = proposed.line("room");
    mcp.call("apply_plan", json!({"room": room, "plan": proposed.line("plan")})).await;
    room.into()
}
