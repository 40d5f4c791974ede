//! Views of small rooms, with no layout.

mod names;
mod properties;
mod subjects;

use charrette_diagram::change::NoLayout;
use charrette_diagram::limits;
use serde_json::json;

use super::*;

/// A web app calls two domains, which share a broker and report to Grafana. Payments has a vault.
fn shop() -> Room {
    let node = |id: &str, label: &str, group: &str| json!({"id": id, "label": label, "group": group, "x": 1, "y": 2});
    let edge = |id: &str, label: &str| {
        let (source, target) = id.split_once('>').unwrap();
        json!({"id": id, "source": source, "target": target, "label": label})
    };
    let room = json!({
        "title": "Shop",
        "direction": "DIRECTION_DOWN",
        "groups": [
            {"id": "g-orders", "label": "Orders"}, {"id": "g-pay", "label": "Payments"},
            {"id": "g-vault", "label": "Vault", "parent": "g-pay"}, {"id": "g-ops", "label": "Ops"},
        ],
        "nodes": [
            node("web", "Web", ""), node("cart", "Cart", "g-orders"),
            node("orders", "Order API", "g-orders"), node("odb", "Order DB", "g-orders"),
            node("pay", "Charger", "g-pay"), node("cards", "Card DB", "g-vault"),
            node("grafana", "Grafana", "g-ops"),
            {"id": "note", "label": "On call", "shape": "SHAPE_TEXT"},
        ],
        "edges": [
            edge("web>cart", "adds"), edge("web>orders", "buys"), edge("orders>odb", "writes"),
            edge("orders>pay", "charges"), edge("pay>cards", "reads"), edge("cart>grafana", ""),
            edge("orders>grafana", "metrics"), edge("pay>grafana", ""), edge("note>grafana", ""),
        ],
        "flows": [
            {"id": "buy", "title": "Buy", "steps": [
                {"edge": "web>orders", "text": "Places it"}, {"edge": "orders>odb"},
                {"edge": "orders>pay"}, {"edge": "web>orders", "reply": true, "text": "Done"},
            ]},
            {"id": "charge", "title": "Charge", "steps": [{"edge": "orders>pay"}, {"edge": "pay>cards"}]},
        ],
        "decisions": [
            {"id": "general", "title": "Cloud"},
            {"id": "store", "title": "Store", "nodes": ["odb", "orders"]},
            {"id": "tokens", "title": "Tokens", "nodes": ["cards"]},
        ],
        "sections": [{"id": "risks", "title": "Risks"}],
        "views": [{
            "id": "v", "title": "Money", "group": "g-pay",
            "hidden": ["KIND_OBSERVABILITY"], "collapsed": ["g-vault"],
        }],
    });
    serde_json::from_value(room).unwrap()
}

fn request(view: &str, hide: &[&str], collapse: &[&str]) -> Request {
    let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
    Request { view: view.into(), hide: owned(hide), collapse: owned(collapse) }
}

fn shown(room: &Room, view: &str, hide: &[&str], collapse: &[&str]) -> Shown {
    let shown = show(room, &request(view, hide, collapse), &NoLayout).unwrap();
    limits::validate(&shown.room).unwrap();
    shown
}

fn nodes(shown: &Shown) -> Vec<&str> {
    shown.room.nodes.iter().map(|node| node.label.as_str()).collect()
}

fn groups(shown: &Shown) -> Vec<&str> {
    shown.room.groups.iter().map(|group| group.label.as_str()).collect()
}

/// Each edge as `source>target label`.
fn links(shown: &Shown) -> Vec<String> {
    let edges = shown.room.edges.iter();
    edges.map(|it| format!("{}>{} {}", it.source, it.target, it.label).trim().into()).collect()
}
