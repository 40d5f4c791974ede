//! Brings a conversation up to date with what happens in the room without it: undo, redo, and the
//! plans of other conversations.

use charrette_proto::{
    agent::v1::{Conversation, Utterance},
    design::v1::{Brief, DesignRecord},
};

const UNDONE: &str = "I drew the plan, but that drawing was undone. What was asked for in it is \
    no longer in the design, and no longer a requirement.";

pub fn catch_up(conversation: &mut Conversation, records: &[DesignRecord]) {
    report_undone(conversation, records);
    follow_brief(conversation, records);
}

/// A drawing has been undone if the room has no record of its plan.
fn report_undone(conversation: &mut Conversation, records: &[DesignRecord]) {
    let Conversation { recent, recent_drawings, last_drawn_plan_id: last, .. } = conversation;
    if last.is_empty() {
        return;
    }
    let is_undone = |id: &String| records.iter().all(|record| record.plan_id != *id);
    for (index, said) in (0..).zip(recent.iter_mut()) {
        if recent_drawings.get(&index).is_some_and(is_undone) {
            said.text = UNDONE.into();
        }
    }
    if is_undone(last) && !recent_drawings.values().any(|id| id == last) {
        let text = format!("About my last drawing, earlier in this conversation: {UNDONE}");
        recent.push(Utterance { from_user: false, text });
    }
}

/// The requirements are the room's, so a drawing from this conversation must not lose those that
/// others have added.
fn follow_brief(conversation: &mut Conversation, records: &[DesignRecord]) {
    let is_stated = |brief: &&Brief| **brief != Brief::default();
    // What has not been drawn has added to the brief, and no record holds that.
    let is_ahead = conversation.undrawn_plan.is_some()
        || !conversation.open_questions.is_empty()
        || conversation.last_drawn_plan_id.is_empty()
            && conversation.brief.as_ref().filter(is_stated).is_some();
    if !is_ahead {
        let mut briefs = records.iter().filter_map(|record| record.brief.as_ref());
        conversation.brief = Some(briefs.rfind(is_stated).cloned().unwrap_or_default());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn brief(goal: &str) -> Option<Brief> {
        Some(Brief { goal: goal.into(), ..Brief::default() })
    }

    /// Each plan has its id as its goal.
    fn caught_up(mut conversation: Conversation, plans: &[&str]) -> Conversation {
        let record = |&id: &&str| DesignRecord {
            plan_id: id.into(),
            brief: brief(id),
            ..DesignRecord::default()
        };
        catch_up(&mut conversation, &plans.iter().map(record).collect::<Vec<_>>());
        conversation
    }

    fn drew(last: &str, goal: &str) -> Conversation {
        Conversation { last_drawn_plan_id: last.into(), brief: brief(goal), ..Default::default() }
    }

    #[test]
    fn the_brief_follows_the_room_unless_something_is_waiting() {
        let planned = Conversation { undrawn_plan: Some(Default::default()), ..drew("b", "more") };
        let asking = Conversation { open_questions: vec![Default::default()], ..drew("b", "more") };
        for (case, before, plans, goal) in [
            ("undone", drew("b", "b"), &["first", "a", ""][..], "a"),
            ("all undone", drew("b", "b"), &[], ""),
            ("redone after a discard", drew("b", "a"), &["a", "b"], "b"),
            ("another session drew", drew("b", "b"), &["b", "theirs"], "theirs"),
            ("a discard took their brief", drew("b", "theirs"), &["b", "theirs"], "theirs"),
            ("new", drew("", ""), &["first", "theirs", ""], "theirs"),
            ("never drew", drew("", "own"), &["theirs"], "own"),
            ("planned", planned, &["a"], "more"),
            ("asking", asking, &["a"], "more"),
        ] {
            assert_eq!(caught_up(before, plans).brief, brief(goal), "{case}");
        }
    }

    #[test]
    fn each_undone_drawing_is_reported_in_its_place() {
        let before = Conversation {
            recent: vec![Utterance { from_user: false, text: "Drawn.".into() }; 3],
            recent_drawings: (0..).zip(["a", "b", "c"].map(String::from)).collect(),
            ..drew("c", "c")
        };
        let said: Vec<_> = caught_up(before, &["b"]).recent.into_iter().map(|it| it.text).collect();
        assert_eq!(said, [UNDONE, "Drawn.", UNDONE]);
    }
}
