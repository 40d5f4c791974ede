use charrette_proto::diagram::v1::{Direction, Edge, Group, Kind, Node};

use super::*;

#[test]
fn an_overview_has_a_box_for_each_top_level_group_and_bundles_its_links() {
    let overview = shown(&shop(), "overview", &[], &[]);
    assert_eq!(nodes(&overview), ["Web", "On call", "Orders", "Payments", "Ops"]);
    assert_eq!(
        links(&overview),
        [
            "web>g-orders adds / buys",
            "g-orders>g-pay charges",
            "g-orders>g-ops 2 links",
            "g-pay>g-ops",
            "note>g-ops"
        ]
    );
    assert_eq!(overview.room.nodes[3].kicker, "2 components");
    assert_eq!(overview.boxes[1].members, ["pay", "cards"]);
    assert_eq!(overview.bundles[0].members, ["web>cart", "web>orders"]);
    assert_eq!(overview.room.title, "Shop: System overview");
    assert_eq!(overview.room.direction(), Direction::Down);

    let steps: Vec<_> = overview.room.flows[0].steps.iter().map(|step| &step.edge).collect();
    assert_eq!(steps, ["web>cart", "orders>pay", "web>cart"]);
    assert_eq!(overview.room.decisions[1].nodes, ["g-orders"]);
}

#[test]
fn an_overview_looks_inside_a_group_that_holds_everything() {
    let mut room = shop();
    let nodes_at_top = room.nodes.iter_mut().map(|node| &mut node.group);
    let at_top = nodes_at_top.chain(room.groups.iter_mut().map(|group| &mut group.parent));
    at_top.filter(|parent| parent.is_empty()).for_each(|parent| *parent = "aws".into());
    room.groups.push(Group { id: "aws".into(), label: "AWS".into(), ..Group::default() });
    let overview = shown(&room, "overview", &[], &[]);
    assert_eq!(nodes(&overview), ["Web", "On call", "Orders", "Payments", "Ops"]);
    assert_eq!(groups(&overview), ["AWS"]);
}

#[test]
fn an_overview_of_many_ungrouped_components_groups_them_by_kind() {
    let room = |pairs: usize| {
        let mut room = Room::default();
        for number in 0..pairs {
            let [source, target] = ["service", "database"].map(|kind| format!("{number} {kind}"));
            let node = |id: &String| Node { id: id.clone(), label: id.clone(), ..Node::default() };
            room.nodes.extend([node(&source), node(&target)]);
            room.edges.push(Edge { id: number.to_string(), source, target, ..Edge::default() });
        }
        room
    };
    let large = shown(&room(20), "overview", &[], &[]);
    assert_eq!(nodes(&large), ["Databases", "Services"]);
    assert_eq!(links(&large), ["all-services>all-databases 20 links"]);
    assert_eq!(nodes(&shown(&room(12), "overview", &[], &[])).len(), 24);

    let mut alike = room(30);
    alike.nodes.iter_mut().for_each(|node| node.set_kind(Kind::Service));
    assert_eq!(nodes(&shown(&alike, "overview", &[], &[])).len(), 60);
}

#[test]
fn a_group_comes_with_its_neighbours_and_not_with_their_groups() {
    let payments = shown(&shop(), "group:Payments", &[], &[]);
    assert_eq!(nodes(&payments), ["Order API", "Charger", "Card DB", "Grafana"]);
    assert_eq!(groups(&payments), ["Payments", "Vault"]);
    assert_eq!(payments.neighbours, ["orders", "grafana"]);
    let Room { flows, decisions, sections, .. } = &payments.room;
    assert_eq!(flows.iter().map(|it| &it.id).collect::<Vec<_>>(), ["charge"]);
    assert_eq!(decisions.iter().map(|it| &it.id).collect::<Vec<_>>(), ["tokens"]);
    assert_eq!(sections, &[]);
}

#[test]
fn a_neighbour_that_is_a_group_is_one_box() {
    let mut room = shop();
    (room.edges[0].source, room.edges[0].target) = ("web".into(), "g-pay".into());
    let web = shown(&room, "around:web", &[], &[]);
    assert_eq!(nodes(&web), ["Web", "Order API", "Payments"]);
    assert_eq!(links(&web), ["web>g-pay adds", "web>orders buys", "orders>g-pay charges"]);
}

#[test]
fn the_subject_is_neither_hidden_nor_collapsed() {
    let cards = shown(&shop(), "around:card db", &["database"], &["Payments"]);
    assert_eq!(nodes(&cards), ["Charger", "Card DB"]);
}

#[test]
fn a_flow_shows_its_own_links_with_numbered_steps() {
    let mut buy = shown(&shop(), "flow:buy", &[], &[]);
    assert_eq!(groups(&buy), ["Orders", "Payments"]);
    assert_eq!(
        links(&buy),
        ["web>orders 1. Places it\n4. Done", "orders>odb 2. writes", "orders>pay 3. charges"]
    );
    assert_eq!((&*buy.steps[3].from, &*buy.steps[3].to), ("Order API", "Web"));
    buy.number_steps();
    assert_eq!(links(&buy), ["web>orders 1, 4", "orders>odb 2", "orders>pay 3"]);
}

#[test]
fn hiding_a_kind_takes_the_groups_and_notes_that_it_leaves_empty() {
    let quiet = shown(&shop(), "", &["telemetry,databases"], &[]);
    assert_eq!(nodes(&quiet), ["Web", "Cart", "Order API", "Charger"]);
    assert_eq!(groups(&quiet), ["Orders", "Payments"]);
    assert_eq!(quiet.view.title, "Whole system, without observability and databases");
    assert_eq!((quiet.room.flows.len(), quiet.room.nodes[0].x), (0, None));
}

#[test]
fn a_group_collapses_inside_its_parent_or_goes_with_it() {
    let vault = shown(&shop(), "", &[], &["vault"]);
    assert_eq!(vault.room.nodes.last().map(|it| (&*it.id, &*it.group)), Some(("g-vault", "g-pay")));
    let both = shown(&shop(), "", &[], &["vault", "payments"]);
    assert_eq!(both.boxes.iter().map(|it| &it.id).collect::<Vec<_>>(), ["g-pay"]);
}

#[test]
fn a_view_that_takes_nothing_away_keeps_the_room_s_picture() {
    assert_eq!(shown(&shop(), "", &["cdn"], &[]).room.nodes, shop().nodes);
}

#[test]
fn untyped_components_are_hidden_by_what_their_names_say() {
    let labels =
        ["Deployment - mlflow", "MinIO Bitnami", "Redis Sync Service", "S3 uploader", "Telemetry"];
    let node = |label: &str| Node { id: label.into(), label: label.into(), ..Node::default() };
    let room = Room { nodes: labels.map(node).into(), ..Room::default() };
    let left = shown(&room, "", &["stores", "monitoring"], &[]);
    assert_eq!(nodes(&left), ["Deployment - mlflow", "Redis Sync Service", "S3 uploader"]);
}

#[test]
fn an_overview_has_no_loose_notes_and_counts_a_group_of_notes_as_such() {
    let mut room = shop();
    room.edges.retain(|edge| edge.source != "note");
    assert_eq!(nodes(&shown(&room, "overview", &[], &[])), ["Web", "Orders", "Payments", "Ops"]);

    room.groups.push(Group { id: "rota".into(), label: "Rota".into(), ..Group::default() });
    room.nodes.last_mut().unwrap().group = "rota".into();
    assert_eq!(shown(&room, "overview", &[], &[]).room.nodes.last().unwrap().kicker, "1 note");
}
