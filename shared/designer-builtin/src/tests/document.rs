//! Technologies, flows and decisions stay true as a design changes.

use charrette_designer::draft::{Decision, Plan, Section};

use super::{Chat, Next, Sketch, edits, has, names, parts};

/// The steps of the plan's flow with this title, as `A > B`.
fn steps(chat: &Chat, title: &str) -> Vec<String> {
    let (sketch, plan) = (Sketch::of(&chat.context), chat.plan());
    let name = |end: &String| {
        let node = sketch.nodes.iter().find(|node| node.component.id == *end).unwrap();
        node.component.name.clone()
    };
    let flows = plan.document.flows.iter().filter(|flow| flow.title == title);
    flows
        .flat_map(|it| &it.steps)
        .map(|it| format!("{} > {}", name(&it.from), name(&it.to)))
        .collect()
}

fn decision<'a>(plan: &'a Plan, title: &str) -> Option<&'a Decision> {
    plan.document.decisions.iter().find(|decision| decision.title == title)
}

/// A room as version 0.1.0 drew it: no kinds, and the technology in the name.
fn untyped_room() -> Chat {
    let mut chat = Chat::after_drawing("a shop on Postgres, with Stripe and Kafka");
    let sketch = Sketch::of(&chat.context);
    for (existing, node) in chat.context.room.components.iter_mut().zip(&sketch.nodes) {
        (existing.kind, existing.kicker) = (String::new(), node.part_type.kicker().to_owned());
        if !existing.technology.is_empty() {
            existing.name =
                format!("{} ({})", existing.name, std::mem::take(&mut existing.technology));
        }
    }
    chat
}

#[test]
fn a_name_inside_a_longer_one_is_not_that_component() {
    let mut chat = Chat::new();
    chat.plan_for("Web App -> API Gateway -> Order Service\nBilling -> API");
    assert!(names(&chat.plan()).contains(&"API"), "{:?}", names(&chat.plan()));
    for instruction in ["rename API to Core", "remove Core"] {
        chat.plan_for(instruction);
        let expected = ["Web App > API Gateway", "API Gateway > Order Service"];
        assert_eq!(steps(&chat, "Web App to Order Service"), expected, "{instruction}");
    }
}

#[test]
fn a_rename_or_removal_touches_only_whole_names_in_decisions() {
    let mut chat = Chat::new();
    chat.plan_for("an online shop with Stripe and search");
    chat.plan_for("rename the Order DB to Payment");
    chat.plan_for("rename the Storefront to Pay");
    for instruction in ["rename Payment to Till", "rename Pay to Payment", "remove Payment"] {
        let plan = chat.plan_for(instruction);
        let choice = &decision(&plan, "Payments").unwrap().choice;
        assert_eq!(choice, "A Payment Provider with hosted card entry", "{instruction}");
    }
    let plan = chat.plan_for("rename the Payment Provider to Card Processor");
    assert_eq!(
        decision(&plan, "Payments").unwrap().choice,
        "A Card Processor with hosted card entry"
    );
    assert_eq!(decision(&chat.plan_for("remove the Card Processor"), "Payments"), None);
}

#[test]
fn a_flow_follows_what_is_put_on_its_path_or_taken_off_it() {
    let mut chat = Chat::new();
    chat.plan_for("a URL shortener with analytics, on MySQL");
    chat.plan_for("add a load balancer");
    let path = steps(&chat, "Shorten a link");
    assert_eq!(path[..2], ["Browser > Load Balancer", "Load Balancer > API Gateway"]);
    assert_eq!(path[5..], ["API Gateway > Load Balancer", "Load Balancer > Browser"]);
    assert_eq!(chat.problems(), [""; 0]);

    chat.plan_for("merge the Link Service into the Redirect Service");
    assert!(steps(&chat, "Shorten a link").contains(&"Redirect Service > Link DB".to_owned()));
    chat.plan_for("remove the load balancer");
    assert_eq!(steps(&chat, "Shorten a link")[0], "Browser > API Gateway");
    assert_eq!(chat.problems(), [""; 0]);
}

#[test]
fn a_flow_goes_with_the_service_that_it_was_about() {
    let mut chat = Chat::new();
    chat.plan_for("an online shop with search, on MySQL");
    chat.plan_for("remove the product service");
    assert_eq!(steps(&chat, "Browse products"), [""; 0]);
    assert_eq!(steps(&chat, "Place an order").len(), 7);
}

#[test]
fn a_drawn_flow_is_rerouted_unless_a_person_wrote_it() {
    let text = "add a queue between the payment service and the payment provider";
    let mut chat = Chat::in_room("microservices").editing();
    chat.plan_for(text);
    let expected = ["Payment Service > Payment Queue", "Payment Queue > Payment Provider"];
    assert_eq!(steps(&chat, "Place an order")[7..], expected);

    let mut chat = Chat::in_room("microservices").editing();
    chat.context.room.flows[0].by_person = true;
    chat.plan_for(text);
    assert_eq!(steps(&chat, "Place an order"), [""; 0]);
}

#[test]
fn a_change_of_technology_is_made_in_place_and_decided_again() {
    let shop = || Chat::after_drawing("a shop on Postgres, with Kafka");
    let text = "replace the product db with MongoDB";
    assert_eq!(edits(shop(), text), ["Technology Product DB: MongoDB"]);

    let mut chat = shop();
    assert!(chat.context.room.decisions.iter().any(|it| it.title == "Database technology"));
    let plan = chat.plan_for(text);
    let again = decision(&plan, "Database technology").unwrap();
    assert_eq!(again.choice, "MongoDB for Product DB; PostgreSQL for Order DB");
    assert_eq!((again.nodes.len(), plan.document.decisions.len()), (2, 1));
}

#[test]
fn a_decision_for_a_technology_that_is_given_up_is_superseded_whatever_its_title() {
    let mut chat = Chat::after_drawing("a shop on Postgres, with Kafka");
    let decisions = chat.context.room.decisions.iter_mut();
    decisions.filter(|it| it.choice == "Kafka").for_each(|it| it.title = "Event transport".into());
    let plan = chat.plan_for("swap Kafka for RabbitMQ");
    let [new] = &plan.document.decisions[..] else { panic!("{:?}", plan.document) };
    assert_eq!((new.choice.as_str(), new.supersedes.as_str()), ("RabbitMQ", "Event transport"));
    assert_eq!(new.alternatives[0], "Kafka");
}

#[test]
fn a_removal_takes_back_the_decision_and_the_feature_that_needed_it() {
    let mut chat = Chat::after_drawing("a shop with search and a cache, on MySQL");
    let has_search = |chat: &Chat| chat.context.brief.core_features.contains(&"Search".into());

    assert_eq!(chat.plan_for("remove the search service").document.decisions, []);
    assert!(has_search(&chat));

    let plan = chat.plan_for("remove the search index");
    let [new] = &plan.document.decisions[..] else { panic!("{:?}", plan.document) };
    assert_eq!((new.title.as_str(), new.choice.as_str()), ("Search", "Left open"));
    assert!(!has_search(&chat));
    assert_eq!(chat.plan_for("tidy").document.decisions, plan.document.decisions);
}

#[test]
fn a_name_loses_a_technology_that_the_component_has_lost() {
    let mut chat = Chat::new();
    chat.plan_for("Web App -> Order Service -> Redis cache");
    assert_eq!(parts(&chat.plan())[2], "Redis Cache on Redis");
    assert_eq!(parts(&chat.plan_for("replace Redis with Memcached"))[2], "Cache on Memcached");
}

#[test]
fn components_with_no_kind_or_technology_are_still_recognised() {
    assert!(!has(&untyped_room().plan_for("add subscriptions"), "Payment Provider"));
    assert_eq!(untyped_room().say("use Postgres").decision, Next::Reply);
    assert_eq!(
        edits(untyped_room(), "swap Kafka for Kinesis"),
        ["Technology Event Bus (Kafka): Kinesis", "Rename Event Bus (Kafka): Event Bus"]
    );
}

#[test]
fn a_revision_keeps_the_title_and_the_sections() {
    let mut chat = Chat::new();
    let mut plan = chat.plan_for("An apiary app where volunteers record hives and harvests");
    plan.document.sections.push(Section { title: "Risks".into(), text: "Apiary DB fills".into() });
    chat.context.undrawn_plan = Some(plan);
    let plan = chat.plan_for("rename the Apiary DB to Records");
    assert_eq!(
        (&*plan.title, &*plan.document.sections[0].text),
        ("Apiary system", "Records fills")
    );
}

#[test]
fn a_decision_is_superseded_when_its_own_components_leave_its_technology() {
    let mut chat = Chat::in_room("microservices").editing();
    let room = &mut chat.context.room;
    for store in room.components.iter_mut().filter(|it| it.name.ends_with("DB")) {
        store.technology = "PostgreSQL".into();
        room.decisions.push(Decision {
            title: format!("{} engine", store.name),
            choice: "PostgreSQL with an outbox".into(),
            nodes: vec![store.reference.clone()],
            ..Decision::default()
        });
    }
    let plan = chat.plan_for("Use MySQL for Orders DB");
    let [new] = &plan.document.decisions[..] else { panic!("{:?}", plan.document) };
    assert_eq!(new.supersedes, "Order DB engine");
    assert!(!plan.summary.contains("did not understand"), "{}", plan.summary);
}
