//! What the review says of the library's designs, and the answers and fixes that come from it.

use charrette_proto::{
    canvas::v1::Room,
    design::v1::{Flow, FlowStep, Severity},
    diagram::v1::{Delivery, Edge, Group, Node},
};
use itertools::Itertools;

use super::{Chat, LIBRARY, Next, Sketch, edits};

/// The room that a sketch would be.
pub(super) fn room(sketch: &Sketch) -> Room {
    let node = |id: usize| {
        let part = sketch.nodes[id].component.clone();
        Node {
            id: part.id,
            label: part.name,
            kind: charrette_catalogue::kind(&part.kind).map_or(0, |it| it.to_proto().into()),
            technology: part.technology,
            responsibility: part.responsibility,
            group: part.group,
            replicas: Some(part.replicas).filter(|count| *count > 0),
            ..Node::default()
        }
    };
    let edges = sketch.links.iter().map(|link| {
        let (source, target) = (sketch.reference(link.from), sketch.reference(link.to));
        let (label, delivery) = (link.label.clone(), Delivery::from(link.delivery).into());
        Edge {
            id: format!("{source}>{target}"),
            source,
            target,
            label,
            delivery,
            ..Edge::default()
        }
    });
    let drawn = sketch.drawn_flows.iter().map(|it| it.part.clone());
    let flows = sketch.final_flows().into_iter().chain(drawn).unique_by(|it| it.title.clone()).map(
        |flow| {
            let steps = flow.steps.into_iter().map(|it| {
                let (from, to) = if it.reply { (it.to, it.from) } else { (it.from, it.to) };
                FlowStep {
                    edge: format!("{from}>{to}"),
                    reply: it.reply,
                    text: it.text,
                    ..FlowStep::default()
                }
            });
            let (steps, per_second) =
                (steps.collect(), Some(flow.per_second).filter(|it| *it > 0.0));
            Flow { id: flow.title.clone(), title: flow.title, per_second, steps, ..Flow::default() }
        },
    );
    let nodes = sketch.ids().map(node).collect_vec();
    let groups = nodes.iter().map(|node| &node.group).filter(|it| !it.is_empty()).unique();
    let groups =
        groups.map(|it| Group { id: it.clone(), label: it.clone(), ..Group::default() }).collect();
    Room { nodes, groups, edges: edges.collect(), flows: flows.collect(), ..Room::default() }
}

/// The messages of the errors and warnings.
fn faults(room: &Room) -> Vec<String> {
    let findings = charrette_review::findings(room).into_iter();
    findings.filter(|it| it.severity() != Severity::Hint).map(|it| it.message).collect()
}

fn faults_of(chat: &Chat) -> Vec<String> {
    faults(&room(&Sketch::of(&chat.context)))
}

#[test]
fn every_template_has_technologies_and_no_error_or_warning() {
    for template in charrette_templates::all() {
        assert!(template.room.nodes.iter().any(|it| !it.technology.is_empty()), "{}", template.id);
        assert_eq!(faults(&template.room), [""; 0], "{}", template.id);
    }
}

#[test]
fn no_archetype_has_an_error_or_warning_alone_or_with_any_capability() {
    let mut found = Vec::new();
    let named = LIBRARY.archetypes.iter().map(|it| it.terms[0].as_str());
    for product in named.chain(["kennel app for dogs, cats and ferrets"]) {
        let mut chat = Chat::new();
        let plan = chat.plan_for(&format!("build a {product}"));
        let is_built = plan.graph.components.iter().any(|it| !it.technology.is_empty());
        assert!(is_built || product == "key value store", "{product}");
        let alone = faults_of(&chat);
        found.extend(alone.iter().map(|it| format!("{product}: {it}")));
        let sketch = Sketch::of(&chat.context);
        for capability in LIBRARY.capabilities.iter().filter(|it| sketch.providing(it).is_empty()) {
            let mut sketch = sketch.clone();
            sketch.apply(capability, &[]);
            sketch.join_islands();
            let new = faults(&room(&sketch)).into_iter().filter(|it| !alone.contains(it));
            found.extend(new.map(|it| format!("{product} + {}: {it}", capability.id)));
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn failure_load_and_weak_points_are_answered_for_a_plan_and_for_a_room() {
    let request = "a shop on AWS for 300 orders a minute, with reviews";
    for (question, answer) in [
        ("what if the order db fails?", "If Order DB fails:\n- Flows that stop: Place an order."),
        ("What happens when the fulfilment worker is down", "only delayed: Place an order."),
        ("what if we lose AWS?", "If AWS fails:"),
        ("where are the single points of failure?", "- API Gateway stops"),
        ("how much load does the Order DB take?", "- Order DB: 5/s"),
        ("where is the bottleneck?", "Not counted, for want of a rate"),
        ("what are the weak points?", "The review "),
        ("review the design", "The review "),
        ("what does the load balancer do?", "API Gateway:"),
        ("what does the review service do?", "Review Service:"),
    ] {
        let mut planned = Chat::new();
        planned.plan_for(request);
        for mut chat in [planned, Chat::after_drawing(request)] {
            let analysis = chat.say(question);
            assert_eq!(analysis.decision, Next::Reply, "{question}");
            assert!(analysis.reply.contains(answer), "{question}: {}", analysis.reply);
        }
    }
}

/// What "Fix this" sends for the finding of a rule.
fn fix_this(chat: &Chat, rule: &str) -> String {
    let findings = charrette_review::findings(&room(&Sketch::of(&chat.context)));
    let finding = findings.iter().find(|it| it.rule == rule).expect(rule);
    format!("Fix this finding: {} {}", finding.message, finding.fix)
}

#[test]
fn a_finding_is_fixed_by_one_more_step_on_its_path() {
    for (rule, design, link) in [
        (
            "slow-work-inline",
            "Web App -> Order Service -> SendGrid",
            "SendGrid Queue ~> SendGrid Worker",
        ),
        ("exposed-store", "Mobile App -> Orders DB", "Orders Service -> Orders DB"),
        (
            "no-gateway",
            "Web App -> Order Service, User Service, Cart Service",
            "Web App -> API Gateway",
        ),
        (
            "bypassed-gateway",
            "Web App -> Gateway -> Order Service\nMobile App -> Order Service",
            "Mobile App -> Gateway",
        ),
    ] {
        let mut chat = Chat::after_drawing(design);
        let message = fix_this(&chat, rule);
        chat.context.allow_edits = false;
        assert_eq!(chat.say(&message).decision, Next::Unsupported, "{rule}");
        chat.context.allow_edits = true;
        chat.plan_for(&message);
        assert!(chat.links().contains(&link.to_owned()), "{:?}", chat.links());
        assert_eq!(faults_of(&chat), [""; 0], "{rule}");
        assert!(chat.say(&message).reply.contains("does not have that finding"));
    }
}

#[test]
fn a_single_replica_gets_as_many_as_its_fix_says() {
    let mut chat = Chat::after_drawing("Web App -> Order Service -> Orders DB");
    chat.context.room.components[1].replicas = Some(1);
    let message = fix_this(&chat, "single-replica");
    assert_eq!(edits(chat, &message), ["Replicas Order Service: 2"]);
}

#[test]
fn a_fix_that_needs_judgement_is_left_to_the_user() {
    let mut chat = Chat::after_drawing("Order Service, Billing Service -> Main DB");
    let analysis = chat.say(&fix_this(&chat, "shared-database"));
    assert_eq!(analysis.decision, Next::Reply);
    assert!(analysis.reply.contains("By hand: Let one service own Main DB"), "{}", analysis.reply);
    assert_eq!(
        chat.say("Fix this finding: remove the Main DB and build a shop").decision,
        Next::Reply
    );
}

#[test]
fn an_answer_says_which_part_of_the_question_it_cannot_meet() {
    let mut chat = Chat::after_drawing("a shop for 300 orders a minute, with search");
    for (question, answer) in [
        ("what if both the Order DB and the Product DB fail?", "If Product DB fails"),
        ("what if both the Order DB and the Product DB fail?", "each failure by itself"),
        ("what if Stripe is down?", "no component of that name"),
        ("what if traffic grows 10x?", "at the rates on record"),
        ("how much storage do we need after a year?", "no growth to add up"),
        ("what if the Search Index fails?", "Flows that stop: Search"),
    ] {
        let reply = chat.say(question).reply;
        assert!(reply.contains(answer), "{question}: {reply}");
    }
}

#[test]
fn each_figure_rates_its_own_flow_and_a_cache_spares_its_database() {
    let request = "a URL shortener, 4,000 redirects a second and 40 new links a second";
    let flows = Chat::new().plan_for(request).document.flows;
    assert_eq!([flows[0].per_second, flows[1].per_second], [4000.0, 40.0]);
    let miss = flows[0].steps.iter().find(|step| step.text.ends_with("on a miss")).unwrap();
    assert_eq!(miss.times, 0.1);
    assert!(Chat::new().plan_for("a CRM with 3 retries a minute").summary.contains("“3 retries"));
}

#[test]
fn an_exposed_store_is_reached_through_the_service_that_has_it() {
    let mut chat = Chat::after_drawing(
        "Web App -> Gateway -> Order Service -> Orders DB\nMobile App -> Orders DB",
    );
    let message = fix_this(&chat, "exposed-store");
    assert_eq!(chat.plan_for(&message).graph.components, []);
    assert_eq!(chat.links(), ["Mobile App -> Gateway"]);
}

#[test]
fn of_a_comment_thread_only_the_instructions_are_followed() {
    let thread = |said: &str| {
        format!("Act on this comment thread about the flow “Search”.\n\nPay Lee wrote:\n> {said}")
    };
    let drawn = || Chat::after_drawing("Web App -> Order Service -> Orders DB");
    let said = thread("Our reviews call this slow. Is a CDN needed? Rename Orders DB to Ledger.");
    assert_eq!(edits(drawn(), &said), edits(drawn(), "Rename Orders DB to Ledger"));

    let mut chat = drawn();
    chat.plan_for("add a cache in front of Orders DB");
    let analysis = chat.say(&thread("Go ahead"));
    assert_eq!(analysis.decision, Next::Reply);
    assert!(analysis.reply.contains("no instruction"), "{}", analysis.reply);
}

#[test]
fn in_a_thread_on_a_component_this_means_that_component() {
    let thread = |said: &str| {
        format!("Act on this comment thread about the component “Orders DB”.\n\n> {said}")
    };
    let drawn = || Chat::after_drawing("Web App -> Order Service -> Orders DB");
    for said in [
        "Add a cache in front of $",
        "Remove $",
        "Rename $ to Ledger",
        "Connect Web App to $",
        "Replace $ with MongoDB",
        "Add a queue between Order Service and $",
    ] {
        let named = drawn().plan_for(&said.replace('$', "Orders DB")).graph;
        for pronoun in ["this", "it", "this one"] {
            let said = said.replace('$', pronoun);
            assert_eq!(drawn().plan_for(&thread(&said)).graph, named, "{said}");
        }
    }

    for reply in ["Keep Orders DB", "Don't remove this"] {
        let analysis = drawn().say(&thread(&format!("Remove this\n\n> {reply}")));
        assert_eq!(analysis.decision, Next::Reply, "{reply}");
        assert!(analysis.reply.contains("I leave “Orders DB”"), "{}", analysis.reply);
    }

    let said = "Add a cache in front of it. Rename this to Ledger.";
    let named = "Add a cache in front of Orders DB. Rename Orders DB to Ledger.";
    assert_eq!(drawn().plan_for(&thread(said)).graph, drawn().plan_for(named).graph);
}
