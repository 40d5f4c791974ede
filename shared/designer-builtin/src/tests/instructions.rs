//! Plain instructions, mostly in a room that has a design.

use charrette_designer::draft::Action;

use super::{Chat, Next, edits, has, names};

fn room() -> Chat {
    Chat::in_room("microservices")
}

#[test]
fn arrows_draw_exactly_what_they_say() {
    let mut chat = Chat::new();
    let plan = chat.plan_for("A -> B -> orders db: saves\nB ~> Mailer, C <- A");
    assert_eq!(chat.links(), ["A -> B", "B -> Orders DB", "B ~> Mailer", "A -> C"]);
    assert_eq!(plan.graph.connections[1].label, "saves");
    assert_eq!(plan.graph.components[2].kind, "database");
}

#[test]
fn additions_join_the_components_that_they_name() {
    let mut chat = room();
    let plan = chat.plan_for(
        "Put a Memcached cache in front of the products database, and an audit worker that listens to order events",
    );
    assert_eq!(names(&plan), ["Memcached Cache", "Audit Worker"]);
    assert_eq!(
        chat.links(),
        [
            "Product Service -> Memcached Cache",
            "Memcached Cache -> Product DB",
            "Event Bus ~> Audit Worker"
        ]
    );
    assert!(chat.problems().is_empty() && plan.graph.edits.is_empty());
}

#[test]
fn a_producer_without_a_bus_gets_a_topic() {
    let mut chat = room();
    chat.plan_for("add a welcome service that consumes user events");
    assert_eq!(chat.links(), ["User Service ~> User Events", "User Events ~> Welcome Service"]);
}

#[test]
fn something_put_between_replaces_the_direct_link_only_with_edits() {
    let text = "add a queue between the payment service and the payment provider";
    assert_eq!(edits(room(), text), [""; 0]);
    assert_eq!(edits(room().editing(), text), ["Disconnect Payment Service: Payment Provider"]);
}

#[test]
fn components_are_connected_by_loose_names() {
    for text in [
        "connect payments service to the users db",
        "the payment service reads from the user database",
    ] {
        let mut chat = room();
        assert_eq!(names(&chat.plan_for(text)), [""; 0]);
        assert_eq!(chat.links(), ["Payment Service -> User DB"]);
    }
}

#[test]
fn a_capability_uses_what_the_room_has() {
    let mut chat = room();
    assert_eq!(
        names(&chat.plan_for("we also need notifications")),
        ["Notification Service", "Email and Push"]
    );
    assert!(chat.links().contains(&"Event Bus ~> Notification Service".to_owned()));
    assert_eq!(room().say("add payments").decision, Next::Reply);
}

#[test]
fn a_further_channel_is_sent_by_the_notification_service_that_is_there() {
    let mut chat = Chat::in_room("marketplace");
    chat.plan_for("add SMS");
    assert_eq!(chat.links(), ["Notification Service -> SMS Provider"]);
}

#[test]
fn each_edit_is_followed_when_allowed_and_declined_when_not() {
    let cases: [(&str, &[&str]); 9] = [
        ("delete the product db", &["Remove Product DB: "]),
        ("rename the gateway to Edge", &["Rename API Gateway: Edge"]),
        ("merge the user db into the order db", &["Merge User DB: Order DB"]),
        ("combine the user and product services", &["Merge Product Service: User Service"]),
        ("move the event bus into the Platform group", &["Move Event Bus: Platform"]),
        ("make the payment service green", &["Restyle Payment Service: output"]),
        ("disconnect the order service from the bus", &["Disconnect Order Service: Event Bus"]),
        ("replace the event bus with Kafka", &["Technology Event Bus: Kafka"]),
        ("please tidy up", &["Tidy : "]),
    ];
    for (text, expected) in cases {
        assert_eq!(edits(room().editing(), text), expected, "{text}");
        assert_eq!(room().say(text).decision, Next::Unsupported, "{text}");
    }
}

#[test]
fn an_edit_mixed_with_an_addition_is_declined_whole() {
    assert_eq!(room().say("add search and remove the user db").decision, Next::Unsupported);
}

#[test]
fn simplifying_leaves_fewer_components() {
    let text = "this is getting too complicated, simplify";
    let plan = room().editing().plan_for(text);
    assert!(plan.graph.edits.iter().any(|edit| edit.action == Action::Merge));
    assert_eq!(room().say(text).decision, Next::Unsupported);
}

#[test]
fn a_new_component_takes_the_place_of_one_removed_with_it() {
    let mut chat = Chat::in_room("ci-cd").editing();
    chat.plan_for("remove the security scan and add a licence check job");
    assert_eq!(
        chat.links(),
        ["Build Job -> Licence Check Job", "Licence Check Job -> Publish Job"]
    );
}

#[test]
fn an_unclear_target_is_reported_and_never_guessed() {
    let analysis = room().editing().say("remove the database");
    assert_eq!(analysis.decision, Next::Reply);
    assert!(analysis.reply.contains("User DB, Order DB and Product DB"), "{}", analysis.reply);
    let analysis = room().say("add a cache in front of the billing database");
    assert_eq!(analysis.decision, Next::Reply);
    assert!(analysis.reply.contains("billing database"), "{}", analysis.reply);
}

#[test]
fn verbs_inside_a_description_are_not_instructions() {
    let plan =
        Chat::new().plan_for("A webshop where people add items, remove items and merge carts");
    assert!(!plan.summary.contains("found no component"), "{}", plan.summary);
}

#[test]
fn the_reason_for_an_instruction_is_not_part_of_a_name() {
    let mut chat = room();
    chat.plan_for("Connect the Order Service to the Product Service so that it can check stock");
    assert_eq!(chat.links(), ["Order Service -> Product Service"]);
}

#[test]
fn an_instruction_is_found_after_a_qualified_approval() {
    let mut chat = Chat::new();
    chat.plan_for("clickstream analytics with Kafka and Flink");
    let plan = chat.plan_for("Yes, that works. Only swap Kafka for Kinesis.");
    assert!(has(&plan, "Event Log on Kinesis"), "{:?}", names(&plan));
}

#[test]
fn what_no_plan_can_express_is_declined_even_with_edits() {
    for text in ["Change the font of all the boxes to Comic Sans", "make the borders thicker"] {
        assert_eq!(room().editing().say(text).decision, Next::Unsupported, "{text}");
    }
}

#[test]
fn what_is_there_under_another_name_is_added_only_as_another() {
    let shortener = || Chat::in_room("url-shortener");
    for (text, there) in [
        ("add a cache", "Link Cache"),
        ("add a database", "Link DB"),
        ("add a cache for the redirect service", "Link Cache"),
    ] {
        let analysis = shortener().say(text);
        assert_eq!(analysis.decision, Next::Reply, "{text}");
        assert!(analysis.reply.starts_with(there), "{text}: {}", analysis.reply);
    }
    for text in ["add another cache", "add a cache for the link service", "add a session cache"] {
        assert_eq!(names(&shortener().plan_for(text)).len(), 1, "{text}");
    }
    // Its Geo Index is drawn as a cache.
    assert_eq!(names(&Chat::in_room("delivery").plan_for("add a cache")), ["Cache"]);
}

#[test]
fn names_listed_beside_a_chain_share_its_nearest_link() {
    let mut chat = Chat::new();
    chat.plan_for("Web App, Admin UI -> Edge -> Mail Service, and Shipping Service, no Kafka");
    assert_eq!(
        chat.links(),
        ["Web App -> Edge", "Admin UI -> Edge", "Edge -> Mail Service", "Edge -> Shipping Service"]
    );
}

#[test]
fn a_name_beside_an_arrow_is_loose_only_in_its_last_word() {
    let mut chat = room();
    chat.plan_for("Mobile App -> users database");
    assert_eq!(chat.links(), ["Mobile App -> User DB"]);
}

#[test]
fn each_gets_its_own_unless_it_has_one() {
    for text in ["give each service its own database", "add a database to every service"] {
        let mut chat = room();
        chat.plan_for(text);
        assert_eq!(chat.links(), ["Payment Service -> Payment Database"], "{text}");
    }
}

#[test]
fn what_a_new_component_is_said_to_do_is_kept() {
    let plan = room().plan_for("add a service that computes taxes");
    assert_eq!(names(&plan)[0], "Tax Service");
    assert_eq!(plan.graph.components[0].responsibility, "Computes taxes");
    assert!(
        names(&room().plan_for("add a worker that makes thumbnails")).contains(&"Media Worker")
    );
}

#[test]
fn a_technology_names_the_provider_on_the_canvas_only_with_edits() {
    let named = ["Technology Payment Provider: Adyen"];
    assert_eq!(edits(room().editing(), "add Adyen"), named);
    assert_eq!(names(&room().plan_for("add Adyen")), ["Adyen"]);
}

#[test]
fn a_two_way_link_already_leads_back() {
    let mut chat = room();
    chat.context.room.connections.iter_mut().for_each(|link| link.arrow = super::Arrow::Both);
    assert_eq!(chat.say("User DB -> User Service").decision, Next::Reply);
    assert!(chat.say("what is the user db?").reply.ends_with("It leads to User Service."));
}

#[test]
fn a_second_link_with_a_label_of_its_own_is_kept_through_a_revision() {
    let mut chat = Chat::new();
    chat.plan_for("API -> Billing: quote\nAPI -> Billing: refund");
    let links = chat.plan_for("rename Billing to Invoices").graph.connections;
    assert_eq!(links.iter().map(|it| &it.label).collect::<Vec<_>>(), ["quote", "refund"]);
}
