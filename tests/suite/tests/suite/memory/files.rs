//! Every reader of files.

use std::io::Write;

use base64::{Engine, engine::general_purpose::STANDARD};
use charrette_suite::{Response, items};
use fastrand::Rng;
use flate2::{Compression, write::DeflateEncoder};
use reqwest::Method;
use serde_json::{Value, json};

use super::{MIB, Meter, SEED, many, nested};

/// A file, and what its refusal must say. One that may be accepted has nothing to say.
type Case = (String, &'static str);

async fn import(meter: &mut Meter, format: &str, file: Vec<u8>) -> (String, Response) {
    let api = meter.suite.api();
    let room = format!("/v1/rooms/{}", api.new_room(json!({})).await);
    let start = String::from_utf8_lossy(&file[..file.len().min(70)]).into_owned();
    let request = api.request(Method::POST, &format!("{room}/import?format={format}"));
    (room, meter.send(&format!("{format} {start:?}"), request, file).await)
}

async fn check(format: &str, cases: impl IntoIterator<Item = Case>) {
    let mut meter = Meter::start().await;
    for (file, cause) in cases {
        let (_, response) = import(&mut meter, format, file.into()).await;
        assert!(response.status < 500 && response.text().contains(cause), "not {cause:?}");
    }
}

/// Far more than any limit allows.
fn millions() -> usize {
    Rng::with_seed(SEED).usize(2_000_000..3_000_000)
}

#[tokio::test]
async fn react_flow_stays_within_its_allowance() {
    let flow = |nodes: &str, edges: &str| format!(r#"{{"nodes":[{nodes}],"edges":[{edges}]}}"#);
    let with = |field: &str, value: String| flow(&format!(r#"{{"id":"a","{field}":{value}}}"#), "");
    let fields = format!(r#"{{"data":{{{}}}}}"#, many(r##""#@":0"##, ",", 24_000));
    let distinct: Vec<_> = (0..60).map(|node| fields.replace('@', &format!("-{node}"))).collect();
    check(
        "reactflow",
        [
            (flow(&many("{}", ",", millions()), ""), "limit of 25000 entries"),
            (flow("", &many("{}", ",", millions())), "limit of 25000 entries"),
            (with("data", nested("0", millions())), "limit of 1500000 values"),
            (with("data", nested("{}", millions())), "limit of 400000 objects"),
            (flow(&many("{}", ",", 25_000), &many("{}", ",", 25_000)), "limit of 2000"),
            (with("data", format!(r#"{{"kind":{}}}"#, nested(r#"{"":0}"#, 399_000))), ""),
            (with("parentId", nested("0", 1_490_000)), "expected a string"),
            (flow(&distinct.join(","), ""), ""),
        ],
    )
    .await;
}

#[tokio::test]
async fn room_json_stays_within_its_allowance() {
    let room = |list: &str, entries: String| format!(r#"{{"nodes":[],"{list}":[{entries}]}}"#);
    let inner = |list: &str, part: &str, thousands| {
        many(
            &format!(r##"{{"planId":"p#","{list}":[{}]}}"##, many(part, ",", 1_025)),
            ",",
            thousands,
        )
    };
    let lists = ["nodes", "edges", "groups", "records", "flows", "sections"];
    let lists = lists.map(|list| format!(r#""{list}":[{}]"#, many("{}", ",", 25_000)));
    check(
        "json",
        [
            (room("edges", many("{}", ",", millions())), "limit of 25000 entries"),
            (room("flows", inner("steps", "{}", 2_000)), "limit of 400000 objects"),
            (format!("{{{}}}", lists.join(",")), "limit of 2000"),
            (room("records", inner("decisions", "{}", 385)), ""),
            (room("records", inner("decisions", "{}", 57)), ""),
            (room("records", inner("assumptions", r#""a""#, 1_450)), "limit of 300000"),
            (room("records", inner("assumptions", r#""a""#, 290)), ""),
        ],
    )
    .await;
}

#[tokio::test]
async fn mermaid_stays_within_its_allowance() {
    let chart = |body: String| format!("graph LR\n{body}");
    let (wide, some, long) = (many("n#", " & ", 500), many("n#", " & ", 40), "x".repeat(MIB));
    let nodes = many("n#", "\n", 2_000);
    check(
        "mermaid",
        [
            (chart("\n".repeat(8 * millions())), "limit of 500000 lines"),
            (chart(many("n#", "\n", 400_000)), "limit of 40000 statements"),
            (chart(many("n#", "\n", 39_000)), "limit of 2000"),
            (chart(";".repeat(millions())), "semicolons"),
            (chart(format!("a{}b", ";".repeat(99_000))), ""),
            (chart(format!("{wide} --> {wide}")), "limit of 16000 links"),
            (chart(format!("{wide} -- a;\nb --> {wide}")), "limit of 16000 links"),
            (chart(format!("accTitle: [\n{wide} --> {wide}\naccDescr: ]")), "limit of 16000 links"),
            (chart(format!("{some} -->|{long}| {some}")), "copied by `&`"),
            (chart(format!("{nodes}\nclass {} {long}", many("n#", ",", 2_000))), "copied styles"),
            (chart(format!("subgraph {long}\n{nodes}\nend")), "limit of 8 MiB"),
            (chart(format!("a@{{x: [{}]}}", many("{}", ",", 99_000))), ""),
            (
                chart(format!("a\n%% charrette a {{\"x\":{}}}", nested("{}", millions()))),
                "400000 objects",
            ),
            (chart(format!("a[{}]", "x ".repeat(MIB))), "500"),
        ],
    )
    .await;
}

#[tokio::test]
async fn compose_stays_within_its_allowance() {
    let services = |body: String| format!("services:\n{body}");
    let needs = |names: String| format!("{{depends_on: [{names}]}}");
    let long = "x".repeat(MIB / 4);
    let anchors = format!("{}{}{}", many("&a# [", "", 50), many("0", ",", 200_000), "]".repeat(50));
    check(
        "compose",
        [
            (
                services(format!(" a: {}", needs(many("a", ",", millions())))),
                "limit of 250000 keys and values",
            ),
            (services(many(" s#: {}", "\n", 120_000)), "limit of 2000"),
            (
                format!(
                    "x: &x {long}\n{}",
                    services(format!(" a: {}", needs(many("*x", ",", 240))))
                ),
                "too large",
            ),
            (format!("x: {anchors}\n{}", services(" a: {}".into())), ""),
            (
                services(format!(" ? {long}\n : {}", needs(many("n#", ",", 20_000)))),
                "limit of 8 MiB",
            ),
            (services(format!(" a: {}", needs(many("n#", ",", 50_000)))), ""),
            (
                services(format!(
                    " a: {{environment: {{{}}}}}\n{}",
                    many("V#: 'a:80'", ",", 50_000),
                    many(" s#: {extends: a}", "\n", 1_000)
                )),
                "far more",
            ),
            (
                services(format!(" a: {{}}\n b: {{command: {}}}", many("a:80", " ", millions()))),
                "far more",
            ),
        ],
    )
    .await;
}

#[tokio::test]
async fn kubernetes_stays_within_its_allowance() {
    let list = |items: String| format!("apiVersion: v1\nkind: List\nitems:\n{items}");
    let pods = many(
        "- {kind: Pod, metadata: {name: p#, labels: {a: b}}, spec: {containers: [{image: x, envFrom: [{configMapRef: {name: c}}]}]}}",
        "\n",
        1_900,
    );
    let services =
        many("- {kind: Service, metadata: {name: s#}, spec: {selector: {a: b}}}", "\n", 9_000);
    let settings = many("V#: 's1:80'", ",", 50_000);
    let settings = format!("- {{kind: ConfigMap, metadata: {{name: c}}, data: {{{settings}}}}}");
    check(
        "kubernetes",
        [
            (list(format!("{pods}\n{services}")), "far more"),
            (list(format!("{pods}\n{settings}")), "far more"),
            (
                many(&format!("kind: A\nx: [{}]", many("0", ",", 200_000)), "\n---\n", 12),
                "far more",
            ),
        ],
    )
    .await;
}

#[tokio::test]
async fn traces_stay_within_their_allowance() {
    let export = |spans: String| {
        format!(r#"{{"resourceSpans":[{{"scopeSpans":[{{"spans":[{spans}]}}]}}]}}"#)
    };
    check("otlp", [(export(many("{}", ",", millions())), "far more")]).await;
}

#[tokio::test]
async fn drawio_stays_within_its_allowance() {
    let model = |cells: String| format!("<mxGraphModel>{cells}</mxGraphModel>");
    let packed = |cells: String| {
        let mut deflate = DeflateEncoder::new(Vec::new(), Compression::fast());
        deflate.write_all(model(cells).as_bytes()).unwrap();
        format!(
            "<mxfile><diagram>{}</diagram></mxfile>",
            STANDARD.encode(deflate.finish().unwrap())
        )
    };
    let (attributes, long) = (format!("<a {}/>", many("a#=''", " ", 50)), "x".repeat(MIB / 4));
    let styled = format!("<mxCell vertex='1' style='{}'/>", many("k#=v", ";", 200));
    let owner = format!(
        "<mxCell id='{long}' vertex='1'/><mxCell id='a' parent='{long}' vertex='1'><mxGeometry relative='1'/></mxCell>"
    );
    check(
        "drawio",
        [
            (model("<a/>".repeat(millions())), "limit"),
            (model(format!("<a {}", many("a#=''", " ", 500_000))), "on one element"),
            (
                model(format!(
                    "<a {}>{}</a>",
                    many("xmlns:a#='x'", " ", 400),
                    "<a xmlns='y'/>".repeat(400_000)
                )),
                "prefixes",
            ),
            (packed("=".repeat(5_000_000)), "uses of `<` and `=`"),
            (packed(attributes.repeat(50_000)), "limit of 600000 attributes"),
            (packed(styled.repeat(10_000)), "style entries"),
            (
                packed(attributes.repeat(11_000) + &"<a/>".repeat(480_000) + &styled.repeat(1_990)),
                "",
            ),
            (
                packed(format!(
                    "<mxCell vertex='1' style='html=1' value='{}'/>",
                    "x ".repeat(7 * MIB)
                )),
                "",
            ),
            (
                packed(format!("<object label='{long}'>{}</object>", "<mxCell/>".repeat(20_000))),
                "MiB of labels",
            ),
            (
                packed(owner + &"<mxCell edge='1' source='a' target='a'/>".repeat(20_000)),
                "limit of 8 MiB",
            ),
        ],
    )
    .await;
}

/// 2,000 nodes and 8,000 routed edges, with flows, decisions and sections.
fn full_room() -> Value {
    let corner = |n: usize| (n % 50 * 400, n / 50 * 300);
    let node = |n| {
        let ((x, y), label) = (corner(n), format!("Service {n}"));
        json!({"id": format!("n{n}"), "label": label, "x": x, "y": y, "technology": "Go",
            "responsibility": "Takes requests, checks them, and passes them on. ".repeat(4)})
    };
    let edge = |e: usize| {
        let from = e / 4 % 1_940;
        let [source, target] = [from, from + [1, 49, 50, 51][e % 4]].map(|n| format!("n{n}"));
        json!({"id": format!("e{e}"), "source": source, "target": target, "label": "calls"})
    };
    let flow = |f: usize| {
        let step =
            |s: usize| json!({"edge": format!("e{}", (f + s) * 4), "text": "Sends the order"});
        json!({"title": format!("Flow {f}"), "steps": (0..20).map(step).collect::<Value>()})
    };
    let decision = |d| {
        json!({"title": format!("Choice {d}"), "choice": "Go", "rationale": "It is known. ".repeat(20),
            "alternatives": ["Java", "Rust"], "nodes": [format!("n{d}")]})
    };
    let section = |s| json!({"title": format!("Part {s}"), "text": "Some prose. ".repeat(200)});
    json!({
        "nodes": (0..2_000).map(node).collect::<Value>(),
        "edges": (0..8_000).map(edge).collect::<Value>(),
        "flows": (0..500).map(flow).collect::<Value>(),
        "decisions": (0..1_000).map(decision).collect::<Value>(),
        "sections": (0..100).map(section).collect::<Value>(),
    })
}

#[tokio::test]
async fn a_full_room_goes_out_and_comes_back_within_its_allowance() {
    let mut meter = Meter::start().await;
    let api = meter.suite.api();
    let (room, imported) =
        import(&mut meter, "json&source=shop", full_room().to_string().into()).await;
    imported.expect(200);
    for format in ["json", "reactflow", "drawio", "mermaid"] {
        let request = api.request(Method::GET, &format!("{room}/export?format={format}"));
        let file = meter.send(&format!("export as {format}"), request, Vec::new()).await.bytes;
        let change = import(&mut meter, format, file).await.1.expect(200);
        assert_eq!((items(&change["nodes"]).len(), items(&change["edges"]).len()), (2_000, 8_000));
    }
}
