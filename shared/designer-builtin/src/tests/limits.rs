//! The limit on one component's connections, and the caps on a plan.

use charrette_designer::Caps;

use super::{Chat, Next, has, names};

const BUSY_SHOP: &str = "an online shop with search, reviews, a cart and recommendations";

#[test]
fn a_limit_on_connections_brings_no_component() {
    let mut limited = Chat::new();
    limited.context.max_connections = Some(4);
    let plan = limited.plan_for(BUSY_SHOP);
    assert_eq!(plan.graph.components.iter().filter(|it| it.kind == "gateway").count(), 1);
    assert_eq!(plan, Chat::new().plan_for(BUSY_SHOP));
}

#[test]
fn every_caller_goes_through_what_is_put_in_front() {
    for (instruction, front) in [
        ("add a firewall in front of the API Gateway", "Firewall"),
        ("add a load balancer", "Load Balancer"),
    ] {
        let mut chat = Chat::new();
        chat.plan_for("Web App, Kiosk App, Mobile App, Partner, Admin UI -> API Gateway");
        chat.plan_for(instruction);
        let links = chat.links();
        assert_eq!(links.iter().filter(|it| it.ends_with(front)).count(), 5, "{links:?}");
    }
}

#[test]
fn a_plan_keeps_to_its_caps_and_names_what_they_cost() {
    let apiary = "an apiary app for hives and harvests, with search and reviews";
    for (request, components, connections) in
        [(BUSY_SHOP, 11, 99), (BUSY_SHOP, 99, 10), (apiary, 7, 99), (apiary, 99, 7)]
    {
        let mut chat = Chat::new();
        chat.context.caps = Caps { components, connections };
        let plan = chat.plan_for(request);
        assert_eq!(chat.problems(), [""; 0], "{request}");
        assert!(plan.summary.contains("so I left out"), "{}", plan.summary);
    }
}

#[test]
fn larger_caps_let_a_plan_grow() {
    let mut chat = Chat::new();
    chat.context.caps = Caps { components: 60, connections: 120 };
    let plan =
        chat.plan_for(&format!("{BUSY_SHOP}, invoices, analytics, uploads, monitoring and SMS"));
    assert!(
        names(&plan).len() > Caps::default().components && has(&plan, "SMS"),
        "{:?}",
        names(&plan)
    );
    assert!(!plan.summary.contains("left out"), "{}", plan.summary);
}

#[test]
fn a_design_that_cannot_fit_is_explained() {
    let mut chat = Chat::new();
    chat.context.caps = Caps { components: 2, connections: 1 };
    let analysis = chat.say("an online shop");
    assert_eq!(analysis.decision, Next::Reply);
    assert!(analysis.reply.starts_with("A plan holds 2 components"), "{}", analysis.reply);
}
