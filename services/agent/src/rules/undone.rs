//! Brings a conversation up to date with undo and redo, which happen in the room without it.

use charrette_proto::{
    agent::v1::{Conversation, Utterance},
    design::v1::{Brief, DesignRecord},
};

const UNDONE: &str = "I drew the plan, but that drawing was undone. What was asked for in it is \
    no longer in the design, and no longer a requirement.";

/// A drawing has been undone if the room has no record of its plan.
pub fn catch_up(conversation: &mut Conversation, records: &[DesignRecord]) {
    let Conversation { recent, recent_drawings, last_drawn_plan_id: last, .. } = conversation;
    if last.is_empty() {
        return;
    }
    let position = |id: &String| records.iter().position(|record| record.plan_id == *id);
    for (index, said) in (0..).zip(recent.iter_mut()) {
        if recent_drawings.get(&index).is_some_and(|id| position(id).is_none()) {
            said.text = UNDONE.into();
        }
    }
    let drawn_at = position(last);
    if drawn_at.is_none() && !recent_drawings.values().any(|id| id == last) {
        let text = format!("About my last drawing, earlier in this conversation: {UNDONE}");
        recent.push(Utterance { from_user: false, text });
    }

    // A waiting plan or open questions have added to the brief, and no record holds that.
    if conversation.undrawn_plan.is_some() || !conversation.open_questions.is_empty() {
        return;
    }
    let brief = match drawn_at.and_then(|at| records.get(at..)) {
        Some(since) if since.iter().any(|record| record.brief == conversation.brief) => return,
        // A discard went back to an earlier brief, and the drawing has been redone since.
        Some(since) => since.first().and_then(|record| record.brief.as_ref()),
        None => {
            let mut briefs = records.iter().filter_map(|record| record.brief.as_ref());
            briefs.rfind(|brief| **brief != Brief::default())
        }
    };
    conversation.brief = Some(brief.cloned().unwrap_or_default());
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
    fn the_brief_follows_undo_and_redo_unless_something_is_waiting() {
        let planned = Conversation { undrawn_plan: Some(Default::default()), ..drew("b", "more") };
        let asking = Conversation { open_questions: vec![Default::default()], ..drew("b", "more") };
        for (case, before, plans, goal) in [
            ("undone", drew("b", "b"), &["first", "a", ""][..], "a"),
            ("all undone", drew("b", "b"), &[], ""),
            ("redone after a discard", drew("b", "a"), &["a", "b"], "b"),
            ("another session drew", drew("b", "b"), &["b", "theirs"], "b"),
            ("a discard took their brief", drew("b", "theirs"), &["b", "theirs"], "theirs"),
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
