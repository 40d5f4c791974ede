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
            "Delivery Van Telemetry",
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

#[test]
fn one_word_does_not_decide_against_an_unknown_domain_or_features() {
    for request in [
        "a booking system for a police station",
        "Booking system: fingerprints, mugshots and bail",
        "a dating service for fossils",
        "a marketplace for Terraform modules",
    ] {
        assert_eq!(Chat::new().say(request).questions[0].id, "nearest", "{request}");
        let plan = Chat::new().plan_for(request);
        assert!(plan.summary.starts_with(PLAIN) && !has(&plan, "Terraform"), "{request}");
    }
    for request in ["a booking system for a yoga studio", "a booking system with search, on MySQL"]
    {
        assert_eq!(Chat::new().plan_for(request).title, "Booking system", "{request}");
    }
}

#[test]
fn an_incidental_word_brings_no_offer() {
    let offers = |request| Chat::new().say(request).questions.remove(0).options;
    assert_eq!(offers("Opera ticket sales"), ["Event ticketing", "None of these"]);
    for request in ["an invoice delivery tool", "Wedding software with a livestream"] {
        assert!(!offers(request).contains(&"None of these".to_owned()), "{request}");
    }
}

#[test]
fn a_plain_design_takes_the_users_best_phrase() {
    for (request, title) in [
        ("Duolingo for chess openings", "Chess Opening system"),
        ("GitLab for PCB layouts", "PCB Layout system"),
        ("We make a tag for racing pigeons", "Racing Pigeon Tag system"),
        ("Timesheets for plumbers", "Plumber Timesheets system"),
        ("Not a chat app: a tool for court transcripts", "Court Transcript system"),
    ] {
        let plan = Chat::new().plan_for(request);
        assert_eq!(plan.title, title);
        assert!(!has(&plan, "Repository"), "{request}");
    }
}

#[test]
fn an_instruction_with_nothing_to_act_on_asks_for_a_design() {
    let plan =
        Chat::new().plan_for("Replace Splunk with something self-hosted. 1 TB of logs a day.");
    assert!(has(&plan, "Log Store") && !has(&plan, "Splunk"), "{:?}", names(&plan));
    let plan = Chat::new().plan_for("We need to replace MySQL and paper with a kennel system");
    assert!(!has(&plan, "MySQL"));
    assert_eq!(Chat::new().say("remove the cache").decision, Next::Reply);
    assert!(Chat::new().say("move payroll off paper").reply.contains("Describe a system"));
}

#[test]
fn a_time_of_day_is_one_word() {
    let summary = Chat::new().plan_for("A forum where threads close at 17:30 sharp").summary;
    assert!(summary.contains("close at 17:30 sharp”"), "{summary}");
}

#[test]
fn every_named_technology_is_placed_or_listed() {
    for technology in LIBRARY.part_types.iter().filter_map(|it| it.category.technologies.last()) {
        let name = &technology.name;
        for request in [format!("a kennel app with {name}"), format!("a kennel app for {name}")] {
            let plan = Chat::new().plan_for(&request);
            let mut parts = plan.graph.components.iter();
            let is_placed = parts.any(|it| it.technology.contains(name) || it.group.contains(name));
            let unused = plan.summary.split_once("Not used").unwrap_or_default().1;
            assert!(is_placed || unused.contains(name), "{request}: {}", plan.summary);
        }
    }
}

#[test]
fn the_unused_list_outlives_a_revision() {
    let mut chat = Chat::new();
    chat.plan_for("A CRM with gift wrapping, p99 under 50 ms");
    let summary = chat.plan_for("use MySQL").summary;
    assert!(summary.ends_with("part: “gift wrapping” and “p99 under 50 ms”."), "{summary}");
    let summary = chat.plan_for("add gift wrapping").summary;
    assert!(summary.ends_with("part: “p99 under 50 ms”."), "{summary}");
    assert!(!chat.plan_for("actually, build a web crawler").summary.contains("Not used"));

    let many: Vec<_> = (0..15).map(|number| format!("gizmo{number}")).collect();
    let mut chat = Chat::new();
    chat.plan_for(&format!("A CRM with {}", many.join(", ")));
    assert!(chat.plan_for("use MySQL").summary.ends_with("“gizmo11” and 3 more."));
}
