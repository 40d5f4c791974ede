//! What approves, refuses, asks or answers.

use super::{Chat, Next, edits, has};

fn planned() -> Chat {
    let mut chat = Chat::new().editing();
    chat.plan_for("an online shop with search, on MySQL");
    chat
}

#[track_caller]
fn check(expected: Next, messages: &[&str]) {
    for text in messages {
        assert_eq!(planned().say(text).decision, expected, "{text}");
    }
}

#[test]
fn only_a_clear_approval_draws() {
    check(Next::Generate, &["do it", "ok ship it", "looks good to me", "Perfect, go ahead", "👍"]);
    check(Next::Reply, &["ok", "ok thanks", "Great, thank you!"]);
    check(
        Next::Reply,
        &["skip this plan", "let me decide", "is this right", "skip the diagram for now"],
    );
    check(
        Next::Reply,
        &["let me draw it", "correct this plan", "whatever", "draw it?", "is it good"],
    );
    check(
        Next::Reply,
        &["don't draw it yet", "I need to review it", "let me think about the cache"],
    );
}

#[test]
fn a_refusal_discards() {
    check(
        Next::Discard,
        &["no", "never mind", "discard this plan", "No thanks.", "forget about it"],
    );
    check(Next::Discard, &["scrap that", "please cancel", "drop the plan", "throw it away"]);
    check(Next::Plan, &["no search", "no, use Postgres", "drop the search index"]);
}

#[test]
fn a_question_changes_nothing() {
    check(
        Next::Reply,
        &["Would Kafka be better here?", "Has it got monitoring?", "has it got a CDN"],
    );
    check(
        Next::Reply,
        &["Is the design missing a cache?", "what about Redis", "Could we drop search?"],
    );
    check(
        Next::Reply,
        &["Looks good. Kafka, maybe?", "what if we remove the bus", "How would I build a forum?"],
    );
    check(Next::Plan, &["Could you add a cache?", "do not use MySQL"]);
    let plan = planned().plan_for("Add reviews. Would Kafka be better?");
    assert!(has(&plan, "Review") && !has(&plan, "Kafka"));
}

#[test]
fn a_question_is_answered_from_the_design() {
    for (question, answer) in [
        ("Why does this design have a search index?", "Ranking and facets"),
        ("Would Kafka be better here?", "Event Bus is on NATS"),
        ("Would Kafka be better here?", "say “use Kafka”"),
        ("Has it got monitoring?", "say “add monitoring”"),
        ("Is the design missing a cache?", "say “add cache”"),
        ("does it have search?", "has Search Service and Search Index"),
    ] {
        let reply = planned().say(question).reply;
        assert!(reply.contains(answer), "{question}: {reply}");
    }
}

#[test]
fn a_waiting_edit_can_be_taken_back() {
    let waiting = |request| {
        let mut chat = Chat::after_drawing("a shop with a cache and search");
        chat.plan_for(request);
        chat
    };
    for text in [
        "don't remove the cache",
        "Do not delete the cache.",
        "actually, keep the cache",
        "on second thought keep the cache",
        "the cache should stay",
        "put the cache back",
    ] {
        assert_eq!(waiting("remove the cache").say(text).decision, Next::Discard, "{text}");
        let mut chat = waiting("remove the cache and rename the storefront to Window");
        let plan = chat.plan_for(text);
        assert!(plan.graph.components.is_empty() && plan.document.decisions.is_empty(), "{text}");
        assert_eq!(edits(waiting("remove the cache and tidy"), text), ["Tidy : "]);
    }
    assert_eq!(waiting("use MySQL").say("keep Postgres").decision, Next::Discard);
    assert_eq!(waiting("tidy").say("don't remove the cache").decision, Next::Reply);
    assert_eq!(waiting("tidy").say("don't connect the storefront to Redis").decision, Next::Reply);
}

#[test]
fn what_is_typed_while_a_question_is_open_is_its_answer() {
    let answered = |text| {
        let mut chat = Chat::new();
        chat.say("a forum");
        assert_eq!(chat.say(text).decision, Next::Plan, "{text}");
        chat.plan()
    };
    for text in ["5 million", "maybe 2M?", "about 300k people"] {
        assert!(has(&answered(text), "Read Replica"), "{text}");
    }
    for text in ["not sure", "no", "you decide", "skip", "200"] {
        let plan = answered(text);
        assert!(has(&plan, "Thread Service") && !has(&plan, "Read Replica"), "{text}");
    }
    assert!(has(&answered("yes"), "Moderation"));

    let mut chat = Chat::new();
    chat.say("a forum");
    assert_eq!(chat.plan_for("actually, build a web crawler").title, "Web crawler");
}
