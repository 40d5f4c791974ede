//! Questions, approval, revision and plain replies.

use super::{Chat, Input, Next, has, parts};

fn planned() -> Chat {
    let mut chat = Chat::new();
    chat.plan_for("an online shop with search, on MySQL");
    chat
}

#[test]
fn a_vague_request_gets_questions_and_a_detailed_one_a_plan() {
    let analysis = Chat::new().say("we'd like a dating app");
    assert_eq!((analysis.decision, analysis.questions.len()), (Next::Ask, 3));
    assert!(analysis.questions.iter().all(|question| question.options.len() >= 2));
    assert_eq!(Chat::new().say("a dating app with moderation, on AWS").decision, Next::Plan);
}

#[test]
fn what_the_request_settles_is_not_asked() {
    let analysis = Chat::new().say("a dating app for 5000 users");
    assert!(analysis.questions.iter().all(|question| question.id != "scale"));
}

#[test]
fn answers_change_the_design() {
    let design = |answers: &[&str]| {
        let mut chat = Chat::new();
        chat.say("a marketplace");
        assert_eq!(chat.answer(answers).decision, Next::Plan);
        assert_eq!(chat.problems(), [""; 0]);
        chat.plan()
    };
    let small = design(&["Up to 10,000", "no", "Not needed"]);
    let large = design(&["about 3 million", "Yes, one-off payments", "In-app chat"]);
    for name in ["Read Replica", "Payment Provider", "Chat Service"] {
        assert!(has(&large, name) && !has(&small, name), "{name}");
    }
}

#[test]
fn an_unnamed_product_is_asked_for_first_and_nothing_twice() {
    let mut chat = Chat::new();
    assert_eq!(chat.say("I want to build an app").questions.len(), 1);
    assert_eq!(chat.answer(&["A social network"]).decision, Next::Ask);
    assert_eq!(chat.answer(&["Up to 10,000", "Yes"]).decision, Next::Plan);
    assert!(has(&chat.plan(), "Feed Service") && has(&chat.plan(), "Moderation"));
    let asked = &chat.context.asked_questions;
    assert!(itertools::Itertools::all_unique(&mut asked.iter()));
}

#[test]
fn a_typed_message_can_answer_open_questions() {
    let mut chat = Chat::new();
    chat.say("a forum");
    assert_eq!(chat.say("a million users, and it needs search").decision, Next::Plan);
    assert!(has(&chat.plan(), "Thread Service") && has(&chat.plan(), "Search Index"));
}

#[test]
fn skipping_states_what_was_assumed() {
    let plan = Chat::new().plan_for("a forum");
    let says_so = |it: &String| it.contains("such as moderation") && it.contains("are left out");
    assert!(plan.assumptions.iter().any(says_so));
}

#[test]
fn a_skip_finds_a_request_that_never_reached_the_brief() {
    let mut chat = Chat::new();
    chat.context.recent.push(super::Utterance { from_user: true, text: "a forum".into() });
    chat.context.input = Input::Skip;
    chat.make_plan();
    assert!(has(&chat.plan(), "Thread Service"));
}

#[test]
fn only_plain_approval_draws() {
    for approval in ["Looks good, draw it", "LGTM!", "yes please", "go ahead"] {
        assert_eq!(planned().say(approval).decision, Next::Generate, "{approval}");
    }
    for other in ["not good", "don't draw it", "is it good?", "good, but add reviews"] {
        assert_ne!(planned().say(other).decision, Next::Generate, "{other}");
    }
    assert_eq!(Chat::new().say("draw it").decision, Next::Reply);
}

#[test]
fn a_revision_keeps_what_was_not_questioned() {
    let mut chat = planned();
    let before = chat.plan();
    let after = chat.plan_for("looks good, but use Postgres");
    let expected: Vec<_> =
        parts(&before).iter().map(|it| it.replace("MySQL", "PostgreSQL")).collect();
    assert_eq!(parts(&after), expected);
    assert_eq!(
        (&after.graph.connections, &after.document.flows),
        (&before.graph.connections, &before.document.flows)
    );
    assert!(
        !format!("{:?}", after.document.decisions.iter().map(|it| &it.choice).collect::<Vec<_>>())
            .contains("MySQL")
    );
}

#[test]
fn an_undrawn_plan_can_be_edited_in_an_add_only_session() {
    let mut chat = planned();
    let plan = chat.plan_for("drop search and rename the storefront to Shop Window");
    assert!(!has(&plan, "Search") && has(&plan, "Shop Window") && plan.graph.edits.is_empty());
    assert_eq!(chat.problems(), [""; 0]);
}

#[test]
fn another_product_replaces_the_plan() {
    let plan = planned().plan_for("actually, build a web crawler instead");
    assert!(has(&plan, "URL Frontier") && !has(&plan, "Storefront"));
}

#[test]
fn questions_are_answered_from_the_plan() {
    let reply = |text| planned().say(text).reply;
    assert!(reply("what does the order service do?").contains("Turns a cart into an order"));
    assert!(reply("why a separate search index?").contains("Alternatives:"));
}

#[test]
fn a_question_is_not_answered_about_the_wrong_component() {
    let reply = |text| Chat::in_room("game").say(text).reply;
    assert!(reply("what does the matchmaking service do?").starts_with("Matchmaker:"));
    assert!(reply("what does the lottery service do?").contains("Ask about one of them"));
}

#[test]
fn small_talk_gets_a_reply_and_changes_nothing() {
    for text in
        ["hello there", "who won the cup?", "tell me a joke", "bananas are yellow", "thanks"]
    {
        for mut chat in [Chat::new(), planned(), Chat::in_room("saga")] {
            let brief = chat.context.brief.clone();
            let analysis = chat.say(text);
            assert_eq!((analysis.decision, analysis.brief), (Next::Reply, brief), "{text}");
            assert!(!analysis.reply.is_empty());
        }
    }
}
