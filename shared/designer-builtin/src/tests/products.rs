//! No request gets the design of a different product, and what is not used is said.

use super::{Chat, LIBRARY, Next, has, names};

const PLAIN: &str = "A plain starting point";

#[test]
fn weak_evidence_brings_a_question_and_a_skip_the_users_own_nouns() {
    for (request, nearest, own) in [
        ("a multi-tenant webhook delivery platform", "Delivery service", "Webhook Delivery"),
        ("a delivery platform for webhooks", "Delivery service", "Delivery"),
        ("A hosted CI service, with fair scheduling between tenants", "CI/CD pipeline", "CI"),
        (
            "Telemetry for 200,000 delivery vans over flaky mobile networks",
            "IoT platform",
            "Telemetry",
        ),
        ("Uber for dog walking", "Ride hailing", "Dog Walking"),
        ("a blood bank with accounts and transfers", "Banking", "Blood Bank"),
        ("a key exchange service", "Trading exchange", "Key Exchange"),
        ("a CRM migration tool", "CRM", "CRM Migration"),
        ("an auction for ad slots", "Auction site", "Auction"),
        ("a Netflix-like recommendation engine", "Video platform", "Recommendation Engine"),
        ("We are an online shop. We need a returns portal.", "Online shop", "Returns"),
        ("A marketplace needs a dispute tool", "Marketplace", "Dispute"),
    ] {
        let asked = Chat::new().say(request).questions;
        let [question] = &asked[..] else { panic!("{request}: {asked:?}") };
        assert_eq!(question.options[0], nearest, "{request}");
        assert_eq!(question.options.last().unwrap(), "None of these");

        let mut chat = Chat::new();
        let plan = chat.plan_for(request);
        assert!(plan.summary.starts_with(PLAIN), "{request}: {}", plan.summary);
        let services: Vec<_> =
            names(&plan).into_iter().filter(|it| it.ends_with("Service")).collect();
        assert_eq!(services[0], format!("{own} Service"), "{request}");
        assert!(!["Booking", "Network", "Courier"].iter().any(|it| has(&plan, it)), "{services:?}");
        assert_eq!(chat.problems(), [""; 0], "{request}");
    }
}

#[test]
fn no_ambiguous_phrase_or_modifier_picks_an_archetype() {
    for archetype in LIBRARY.archetypes.iter().filter(|it| !it.style) {
        let alone = archetype.ambiguous.iter().map(|it| format!("build a {it}"));
        let all = archetype.terms.iter().chain(&*archetype.ambiguous).chain(&*archetype.examples);
        let modifying = all.map(|it| format!("build a {it} licence audit tool"));
        let transferred = archetype.examples.iter().map(|it| format!("build {it} for ferrets"));
        for request in alone.chain(modifying).chain(transferred) {
            assert!(crate::reading::Reading::new(&request, true).archetype.is_none(), "{request}");
        }
    }
}

#[test]
fn a_product_that_the_head_names_needs_no_question_about_it() {
    for (request, title) in [
        ("a CRM for estate agents", "CRM"),
        ("I'd like the backend for a food delivery app", "Delivery service"),
        ("A blog. Add search.", "Publishing site"),
        ("Design Twitter", "Social network"),
        ("a fast, real-time chat app", "Real-time messaging"),
        ("a restaurant reservation system", "Booking system"),
        ("We run gyms, and need a booking system for classes", "Booking system"),
        ("How would you design a URL shortener?", "URL shortener"),
    ] {
        assert_eq!(Chat::new().plan_for(request).title, title, "{request}");
    }
}

#[test]
fn the_nearest_design_is_drawn_only_if_it_is_picked() {
    let (picked, plain) = ("Ride hailing", "Dog Walking system");
    for (answer, title) in [
        ("Ride hailing", picked),
        ("the first one", picked),
        ("ridesharing", picked),
        ("yes", picked),
        ("None of these", plain),
        ("no", plain),
        ("not ride hailing", plain),
    ] {
        for is_typed in [true, false] {
            let mut chat = Chat::new();
            chat.say("Uber for dog walking");
            let analysis = if is_typed { chat.say(answer) } else { chat.answer(&[answer]) };
            assert_eq!((analysis.decision, &*chat.plan().title), (Next::Plan, title), "{answer}");
        }
    }
}

#[test]
fn a_long_request_is_read_whole_after_a_question() {
    let mut chat = Chat::new();
    chat.say(&format!("Uber for dog walking. {}Keep it in MySQL.", "Walks are short. ".repeat(30)));
    assert_eq!(chat.say("why do you ask?").decision, Next::Reply);
    chat.answer(&["None of these"]);
    assert!(has(&chat.plan(), "on MySQL"));
}

#[test]
fn a_style_gives_way_to_the_users_product() {
    let plan = Chat::new().plan_for("An event-driven system for insurance claims");
    assert!(
        has(&plan, "Insurance Claim Service") && has(&plan, "Event Bus") && !has(&plan, "Order")
    );
}

#[test]
fn a_word_in_another_sense_brings_no_capability() {
    for (request, other) in [
        ("a kennel app with peer reviews of each vet", "Review"),
        ("a kennel app with disk images", "Upload"),
        ("a container image registry", "Pipeline"),
        ("a message broker like Kafka", "Kafka"),
    ] {
        assert!(!has(&Chat::new().plan_for(request), other), "{request}");
    }
}

#[test]
fn what_was_not_used_is_quoted() {
    let request = "A forum with search, p99 under 50 ms, and hand-off to a human. Threads must never be lost.";
    let summary = Chat::new().plan_for(request).summary;
    let unused = "“p99 under 50 ms”, “hand-off to a human” and “Threads must never be lost”.";
    assert!(summary.ends_with(&format!("Not used, or only in part: {unused}")), "{summary}");

    let summary =
        Chat::new().plan_for("A forum with search and a cache, on MySQL, for 2M users").summary;
    assert!(!summary.contains("Not used"), "{summary}");
}

#[test]
fn a_wish_with_no_product_gets_questions() {
    for request in [
        "I want something for my bakery",
        "I have an idea for a startup",
        "we need help with our choir",
        "Something to help farmers know when to irrigate",
    ] {
        assert_eq!(Chat::new().say(request).decision, Next::Ask, "{request}");
    }
}
