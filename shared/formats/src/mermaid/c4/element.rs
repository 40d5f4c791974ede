//! C4's people, systems, containers and components as nodes.

use charrette_catalogue as catalogue;
use charrette_proto::diagram::v1::{Kind, Node};

use super::statement::Call;
use crate::{builder::label_or_id, mermaid::icon, source::pattern};

/// The node that a call such as `ContainerDb_Ext` declares, if it declares one.
pub fn node(call: &Call) -> Option<Node> {
    let name = pattern!(
        "^(Person|System|Container|Component|Node|Deployment_Node)(Db|Queue|)(_Ext|_L|_R|)$"
    );
    let (_, [level, form, suffix]) = name.captures(call.name)?.extract();
    let (technology, responsibility) = match level {
        "Person" | "System" => (call.text(usize::MAX, "techn"), call.text(2, "descr")),
        "Container" | "Component" => (call.text(2, "techn"), call.text(3, "descr")),
        _ => (call.text(2, "type"), call.text(3, "descr")),
    };
    let is_external = suffix == "_Ext";
    // In "Redis, Lua" or "React / TypeScript", the first says most.
    let first = technology.split([',', '/', '(']).next().unwrap_or_default().trim();
    let suggested = catalogue::kind_of_technology(first).map(catalogue::Kind::to_proto);
    let kind = match (level, form) {
        ("Person", _) => Kind::Client,
        (_, "Db") => suggested.filter(|&it| catalogue::is_store(it)).unwrap_or(Kind::Database),
        (_, "Queue") => suggested.filter(|&it| catalogue::is_broker(it)).unwrap_or(Kind::Queue),
        _ if is_external => Kind::External,
        // A component's technology is often what it talks to, as a repository's is its database.
        ("Component", _) => Kind::Service,
        _ => suggested.unwrap_or_default(),
    };
    let kicker = match level {
        _ if is_external => format!("External {}", level.to_lowercase()),
        "Node" | "Deployment_Node" => "Deployment node".to_owned(),
        _ => level.to_owned(),
    };
    let id = call.text(0, "alias");
    let label = label_or_id(call.text(1, "label"), &id);
    let mut node = Node { id, label, kicker, technology, responsibility, ..Node::default() };
    icon::set_kind(&mut node, kind);
    Some(node)
}
