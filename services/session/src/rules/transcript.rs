//! A session's messages: how they are numbered, and which of them a designer is given.

use charrette_proto::{
    agent::v1::Utterance,
    session::v1::{Author, Message, MessageKind, message::Detail},
};

/// How many earlier messages a designer is given.
pub const RECENT: usize = 12;

/// Turn `number` holds the messages at cursors `2 * number - 1` and `2 * number`.
pub fn input_cursor(number: i64) -> i64 {
    2 * number - 1
}

/// The first turn that has a message after `cursor`.
pub fn first_turn_after(cursor: i64) -> i64 {
    cursor / 2 + 1
}

/// The latest messages, oldest first. Errors are left out, since a model may imitate them.
pub fn recent(messages: impl DoubleEndedIterator<Item = Message>) -> Vec<Message> {
    let newest_first = messages.rev().filter(|message| message.kind() != MessageKind::Error);
    let mut recent: Vec<_> = newest_first.take(RECENT).collect();
    recent.reverse();
    recent
}

/// The id of the plan whose drawing the message reports.
pub fn drawn_plan_id(message: &Message) -> Option<String> {
    match &message.detail {
        Some(Detail::Result(result)) => Some(result.plan_id.clone()),
        _ => None,
    }
}

pub fn utterance(message: Message) -> Utterance {
    let from_user = message.author() == Author::User;
    let mut lines = vec![message.text];
    match message.detail {
        Some(Detail::Questions(round)) => {
            lines.extend(round.questions.into_iter().map(|question| question.question));
        }
        Some(Detail::Plan(plan)) if !lines[0].contains(&plan.summary) => lines.push(plan.summary),
        _ => {}
    }
    Utterance { from_user, text: lines.join("\n") }
}

#[cfg(test)]
mod tests {
    use super::{super::reply, *};

    #[test]
    fn a_designer_is_given_the_last_twelve_messages_that_did_not_fail() {
        let failed = reply::failure(reply::Failure::OutOfTime);
        let messages = (1..=20).flat_map(|n| [reply::text(n.to_string()), failed.clone()]);

        let given: Vec<_> = recent(messages).into_iter().map(|message| message.text).collect();
        assert_eq!(given, (9..=20).map(|n| n.to_string()).collect::<Vec<_>>());
    }
}
