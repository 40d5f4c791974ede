use charrette_proto::diagram::v1::{Edge, Group, Origin, SourceValues};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

use super::*;
use crate::{deadline::Deadline, html::collapse, import::MAX_READ_TIME};

/// What means something to one format or another.
const FRAGMENTS: &[&str] = &[
    "end",
    "graph",
    "subgraph ",
    "style ",
    "direction LR",
    "o",
    " ",
    "\n",
    "\t",
    "\"",
    "'",
    "`",
    "\\",
    "\\n",
    "<",
    ">",
    "<b>",
    "<br/>",
    "</mxCell>",
    "]]>",
    "&",
    "&amp;",
    "&#60;",
    "#",
    "#quot;",
    "#35;",
    ";",
    ":",
    "%%",
    "%41",
    "%%{",
    "[",
    "]",
    "(",
    ")",
    "{",
    "}",
    "|",
    "-->",
    "---",
    "**",
    "_",
    "fa:fa-x",
    "@{",
    "$$",
    "=",
    "1. ",
    "注文",
    "é",
    "🚀",
    "ﬂ°",
    "¶ß",
    "\u{fdd0}",
    "\u{a0}",
    "\u{2028}",
    "\u{feff}",
    "*a",
    "&a ",
    "<<: ",
];

fn hostile() -> impl Strategy<Value = String> {
    vec(select(FRAGMENTS), 0..5).prop_map(|fragments| fragments.concat())
}

prop_compose! {
    fn any_origin()(key in hostile(), label in hostile(), line in 1..99_u32, evidence in 0..=2) -> Origin {
        let last_read = Some(SourceValues { label, ..SourceValues::default() });
        Origin { source: key.clone(), file: key.clone(), key, line, evidence, last_read, hand_drawn: false }
    }
}

prop_compose! {
    fn any_node()(
        label in hostile().prop_filter("a node needs a label", |it| !it.trim().is_empty()),
        (kind, technology, replicas) in (0..=21, hostile(), proptest::option::of(1..99_u32)),
        origin in any_origin().prop_map(Some),
        kicker in hostile(),
        responsibility in hostile(),
        (role, shape) in (1..=5, 1..=7),
        frame in [-400..400, -400..400, 1..400, 1..400],
    ) -> Node {
        let [x, y, width, height] = frame.map(|it| Some(f64::from(it) * 1.25));
        let mut node = Node { label, kind, technology, replicas, origin, kicker, responsibility, role, shape, x, y, width, height, ..Node::default() };
        if node.kicker.is_empty() {
            node.kicker = charrette_diagram::look::default_kicker(&node).to_owned();
        }
        node
    }
}

prop_compose! {
    fn any_room()(
        title in hostile(),
        groups in vec((hostile(), any::<Index>(), -99..99_i32), 0..4),
        nodes in vec((any_node(), any::<Index>()), 1..6),
        edges in vec((any::<[Index; 2]>(), hostile(), 1..=2, 1..=3, any_origin()), 0..6),
    ) -> Room {
        // Ids count from 0, as draw.io's own cells do.
        let group_among = |pick: &Index, count: usize| pick.index(count + 1).checked_sub(1).map(|it| it.to_string()).unwrap_or_default();
        let (group_count, end_count) = (groups.len(), groups.len() + nodes.len());
        let groups = groups.into_iter().enumerate().map(|(at, (label, parent, corner))| {
            let [x, y, width, height] = [corner, -corner, 300, 200].map(|it| Some(f64::from(it)));
            Group { id: at.to_string(), label, parent: group_among(&parent, at), x, y, width, height }
        });
        let nodes = nodes.into_iter().zip(group_count..).map(|((node, group), id)| {
            Node { id: id.to_string(), group: group_among(&group, group_count), ..node }
        });
        let edges = edges.into_iter().zip(end_count..).map(|((ends, label, delivery, arrow, origin), id)| {
            let [source, target] = ends.map(|end| end.index(end_count).to_string());
            Edge { id: id.to_string(), source, target, label, delivery, arrow, origin: Some(origin), ..Edge::default() }
        });
        Room { title, groups: groups.collect(), nodes: nodes.collect(), edges: edges.collect(), ..Room::default() }
    }
}

/// All that a flowchart carries: no ids, order, geometry or runs of white space.
fn as_flowchart(room: &Room) -> Vec<String> {
    let name = |id: &str| collapse(&label_of(room, id));
    let nodes = room.nodes.iter().map(|it| {
        let role = (it.shape() != charrette_proto::diagram::v1::Shape::Text).then_some(it.role);
        let parts = (it.kind, &it.technology, it.replicas);
        format!("node {:?}", (name(&it.id), name(&it.group), it.shape, role, parts))
    });
    let groups =
        room.groups.iter().map(|it| format!("group {:?}", (name(&it.id), name(&it.parent))));
    let edges = room.edges.iter().map(|it| {
        format!(
            "edge {:?}",
            (name(&it.source), name(&it.target), collapse(&it.label), it.delivery, it.arrow)
        )
    });
    let mut lines: Vec<_> =
        nodes.chain(groups).chain(edges).chain([collapse(&room.title)]).collect();
    lines.sort();
    lines
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn json_drawio_react_flow_and_liveblocks_keep_the_whole_room(room in any_room()) {
        for format in [ExportFormat::Json, ExportFormat::Drawio, ExportFormat::ReactFlow, ExportFormat::Liveblocks] {
            let mut again = read(write(&room, format)).room;
            again.groups.sort_by(|a, b| a.id.cmp(&b.id));
            prop_assert_eq!(&again, &room, "{}", format);
        }
    }

    #[test]
    fn mermaid_keeps_the_graph(room in any_room()) {
        let again = read(write(&room, ExportFormat::Mermaid));
        prop_assert_eq!(as_flowchart(&again.room), as_flowchart(&room));
        prop_assert_eq!(again.warnings, [""; 0]);
    }

    #[test]
    fn no_reader_panics_on_a_mutated_file(
        name in select(fixture_names()),
        edits in vec((any::<Index>(), 0..12_usize, select(FRAGMENTS)), 1..4),
    ) {
        let mut file = fixture(&name);
        for (at, cut, insert) in edits {
            let at = at.index(file.len());
            file.splice(at..(at + cut).min(file.len()), insert.bytes());
        }
        // Not `import`, which would turn a panic into a refusal.
        if let Ok((imported, _)) = crate::import::read_one("", &file, &None.into(), "", Deadline::after(MAX_READ_TIME)) {
            prop_assert_eq!(charrette_diagram::limits::validate(&imported.room), Ok(()));
        }
    }
}
