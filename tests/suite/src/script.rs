//! Replies for the stand-in to give to the agent's steps.
//!
//! The `…_json` functions return values that a test can alter before wrapping them in a reply.

use charrette_stand_in::{Call, Reply};
use serde_json::{Value, json};

/// A brief with this goal.
pub fn brief_json(goal: &str) -> Value {
    json!({
        "goal": goal, "scale": "", "core_features": [], "non_functional": [], "constraints": [],
        "assumptions": [], "open_questions": [],
    })
}

/// An analysis that decides `ask`, `plan`, `generate`, `reply` or `unsupported`, with no questions.
pub fn analysis_json(decision: &str) -> Value {
    json!({"brief": brief_json("A shop"), "decision": decision, "reply": "Noted.", "questions": []})
}

/// [`analysis_json`] as a reply.
pub fn analysis(decision: &str) -> Reply {
    Reply::json(analysis_json(decision))
}

/// An analysis that asks these questions, with the ids `q1`, `q2` and so on.
pub fn questions(texts: &[&str]) -> Reply {
    let question = |(number, text): (u32, &&str)| {
        let id = format!("q{number}");
        json!({"id": id, "question": text, "why": "It shapes the design.", "options": ["Yes", "No"]})
    };
    let mut analysis = analysis_json("ask");
    analysis["questions"] = (1..).zip(texts).map(question).collect();
    Reply::json(analysis)
}

/// A plan of compute components, and synchronous links between names or refs.
pub fn plan_json(names: &[&str], links: &[(&str, &str)]) -> Value {
    let component = |(number, name): (u32, &&str)| {
        json!({
            "id": format!("c{number}"), "name": name, "role": "compute", "kicker": "Service",
            "responsibility": "Does its part.", "group": "",
        })
    };
    let connection = |(from, to): &(&str, &str)| json!({"from": from, "to": to, "label": "calls", "delivery": "sync"});
    json!({
        "summary": "A small design.",
        "components": (1..).zip(names).map(component).collect::<Value>(),
        "connections": links.iter().map(connection).collect::<Value>(),
        "edits": [],
        "flows": ["A request passes through each part."],
        "decisions": [{
            "title": "Storage", "choice": "PostgreSQL", "rationale": "Orders need transactions.",
            "alternatives": ["MongoDB"],
        }],
        "assumptions": ["One region"],
    })
}

/// A valid plan in which each component calls the next.
pub fn chain_json(names: &[&str]) -> Value {
    let links: Vec<_> = names.windows(2).map(|pair| (pair[0], pair[1])).collect();
    plan_json(names, &links)
}

/// [`chain_json`] as a reply.
pub fn chain(names: &[&str]) -> Reply {
    Reply::json(chain_json(names))
}

/// A responder that goes straight to a plan of three components, whatever is asked.
pub fn always_plans(call: &Call) -> Reply {
    if call.step == "analyze" { analysis("plan") } else { chain(&["Web", "API", "Orders DB"]) }
}
