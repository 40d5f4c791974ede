//! Which inputs a session takes, and what is stored for each.

use charrette_proto::{
    design::v1::{Answer, Answers, Plan, Proposal, Question},
    session::v1::{
        Author, Generate, InputKind, Message, MessageKind, message::Detail,
        start_turn_request::Input,
    },
    storage::v1::ConversationState,
    stored_format,
};

use super::proposal;

/// What decides whether an input is admitted.
#[derive(Clone, Copy, Debug)]
pub struct SessionState<'a> {
    pub conversation: &'a ConversationState,
    pub allow_edits: bool,
    /// A session's first turn can only be a message or a proposal, so any turn implies a request.
    pub has_turns: bool,
    pub turn_running: bool,
    pub room_version: i64,
}

/// An input that may start a turn.
#[derive(Debug)]
pub struct Admitted {
    /// The user's message, still without ids and time.
    pub message: Message,
    /// The room version that the user approved the plan against, if they named one.
    pub expected_version: Option<i64>,
    pub proposal: Option<Proposal>,
}

impl Admitted {
    /// The lowest stored format that holds the input.
    pub fn format(&self) -> i64 {
        match self.message.input() {
            InputKind::Proposal | InputKind::Discard => stored_format::DOCUMENT,
            InputKind::Unspecified
            | InputKind::Message
            | InputKind::Answers
            | InputKind::Skip
            | InputKind::Generate => stored_format::FIRST,
        }
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("send one of `message`, `answers`, `skip`, `generate`, `proposal` or `discard`")]
    NoInput,
    #[error("the message is empty")]
    EmptyMessage,
    #[error("give at least one answer that is not empty")]
    NoAnswers,
    #[error("the question {0:?} is not open")]
    UnknownQuestion(String),
    #[error("the question {0:?} is answered twice")]
    RepeatedAnswer(String),
    #[error("a turn is still running; wait for it or cancel it")]
    TurnRunning,
    #[error("no questions are open")]
    NoOpenQuestions,
    #[error("describe the system before skipping to a plan")]
    NoMessage,
    #[error("there is no plan to draw")]
    NoPlan,
    #[error("there is no plan to discard")]
    NothingToDiscard,
    #[error("the plan edits what is on the canvas, and this session does not allow edits")]
    EditsNotAllowed,
    #[error("that plan is no longer the one that is waiting")]
    StalePlan,
    #[error("the room has changed since the plan was shown: it is now at version {current}")]
    StaleVersion { current: i64 },
}

/// The user's message for `input`, or the reason that it is refused.
pub fn admit(state: SessionState<'_>, input: Option<&Input>) -> Result<Admitted, Refusal> {
    let input = input.ok_or(Refusal::NoInput)?;
    let plain = |message| Ok(Admitted { message, expected_version: None, proposal: None });
    match input {
        Input::Message(typed) if typed.text.trim().is_empty() => Err(Refusal::EmptyMessage),
        _ if state.turn_running => Err(Refusal::TurnRunning),
        Input::Message(typed) => plain(from_user(InputKind::Message, &typed.text)),
        Input::Answers(given) => plain(answers(&state.conversation.open_questions, given)?),
        Input::Skip(_) if !state.has_turns => Err(Refusal::NoMessage),
        Input::Skip(_) => plain(from_user(InputKind::Skip, "Skip the questions and make a plan.")),
        Input::Generate(approval) => generate(state, approval),
        Input::Proposal(proposed) => Ok(Admitted {
            message: from_user(InputKind::Proposal, &proposal::describe(proposed)),
            expected_version: None,
            proposal: Some(proposed.clone()),
        }),
        Input::Discard(discard) => {
            let plan = state.conversation.undrawn_plan.as_ref();
            require_current(plan.ok_or(Refusal::NothingToDiscard)?, &discard.plan_id)?;
            plain(from_user(InputKind::Discard, "Discard the plan."))
        }
    }
}

/// Whether a plan edits the room, or replaces a flow or section that a person wrote.
pub fn needs_edits(plan: &Plan) -> bool {
    let flows = plan.planned_flows.iter().flat_map(|flow| &flow.replaces);
    let sections = plan.sections.iter().flat_map(|section| &section.replaces);
    let mut writers = flows.map(|it| &it.plan_id).chain(sections.map(|it| &it.plan_id));
    !plan.edits.is_empty() || writers.any(String::is_empty)
}

fn require_current(plan: &Plan, named_id: &str) -> Result<(), Refusal> {
    if named_id.is_empty() || named_id == plan.id { Ok(()) } else { Err(Refusal::StalePlan) }
}

fn answers(open: &[Question], given: &Answers) -> Result<Message, Refusal> {
    if open.is_empty() {
        return Err(Refusal::NoOpenQuestions);
    }
    let mut answers: Vec<Answer> = Vec::new();
    let filled_in = given.answers.iter().filter(|given| !given.answer.trim().is_empty());
    for Answer { question_id, answer, .. } in filled_in {
        let question = open.iter().find(|question| question.id == *question_id);
        let question = question.ok_or_else(|| Refusal::UnknownQuestion(question_id.clone()))?;
        if answers.iter().any(|earlier| earlier.question_id == *question_id) {
            return Err(Refusal::RepeatedAnswer(question_id.clone()));
        }
        answers.push(Answer {
            question_id: question_id.clone(),
            answer: answer.trim().into(),
            question: question.question.clone(),
        });
    }
    if answers.is_empty() {
        return Err(Refusal::NoAnswers);
    }

    let lines: Vec<_> = answers.iter().map(|it| format!("{} {}", it.question, it.answer)).collect();
    Ok(Message {
        kind: MessageKind::Answers.into(),
        detail: Some(Detail::Answers(Answers { answers })),
        ..from_user(InputKind::Answers, &lines.join("\n"))
    })
}

fn generate(state: SessionState<'_>, approval: &Generate) -> Result<Admitted, Refusal> {
    let plan = state.conversation.undrawn_plan.as_ref().ok_or(Refusal::NoPlan)?;
    require_current(plan, &approval.plan_id)?;
    if approval.expected_version.is_some_and(|version| version != state.room_version) {
        return Err(Refusal::StaleVersion { current: state.room_version });
    }
    if needs_edits(plan) && !state.allow_edits {
        return Err(Refusal::EditsNotAllowed);
    }
    let message = from_user(InputKind::Generate, "Draw the plan.");
    Ok(Admitted { message, expected_version: approval.expected_version, proposal: None })
}

fn from_user(input: InputKind, text: &str) -> Message {
    Message {
        kind: MessageKind::Text.into(),
        author: Author::User.into(),
        input: input.into(),
        text: text.into(),
        ..Message::default()
    }
}

#[cfg(test)]
mod tests {
    use charrette_proto::{
        design::v1::{Edit, PlannedSection, Section},
        session::v1::{Discard, Skip, TypedMessage},
    };

    use super::*;

    fn state(conversation: &ConversationState) -> SessionState<'_> {
        SessionState {
            conversation,
            allow_edits: false,
            has_turns: true,
            turn_running: false,
            room_version: 3,
        }
    }

    fn refusal(state: SessionState<'_>, input: Input) -> Option<Refusal> {
        admit(state, Some(&input)).err()
    }

    fn answering(pairs: &[(&str, &str)]) -> Input {
        let answer = |&(id, text): &(&str, &str)| Answer {
            question_id: id.into(),
            answer: text.into(),
            question: "forged".into(),
        };
        Input::Answers(Answers { answers: pairs.iter().map(answer).collect() })
    }

    fn approving(plan_id: &str, expected_version: Option<i64>) -> Input {
        Input::Generate(Generate { plan_id: plan_id.into(), expected_version })
    }

    fn asking() -> ConversationState {
        let question = |id: &str, text: &str| Question {
            id: id.into(),
            question: text.into(),
            ..Question::default()
        };
        let open_questions = vec![question("a", "How big?"), question("b", "Where?")];
        ConversationState { open_questions, ..ConversationState::default() }
    }

    fn planning(edits: Vec<Edit>) -> ConversationState {
        let plan = Plan { id: "p1".into(), edits, ..Plan::default() };
        ConversationState { undrawn_plan: Some(plan), ..ConversationState::default() }
    }

    #[test]
    fn a_new_session_takes_only_a_message() {
        let new = ConversationState::default();
        let new = SessionState { has_turns: false, ..state(&new) };
        let typed = |text: &str| Input::Message(TypedMessage { text: text.into() });

        assert_eq!(refusal(new, typed("a shop")), None);
        assert_eq!(refusal(new, typed(" \n")), Some(Refusal::EmptyMessage));
        assert_eq!(refusal(new, answering(&[("a", "x")])), Some(Refusal::NoOpenQuestions));
        assert_eq!(refusal(new, Input::Skip(Skip {})), Some(Refusal::NoMessage));
        assert_eq!(refusal(new, approving("", None)), Some(Refusal::NoPlan));
    }

    #[test]
    fn a_running_turn_blocks_the_next() {
        let planned = planning(vec![]);
        let busy = SessionState { turn_running: true, ..state(&planned) };
        assert_eq!(refusal(busy, approving("", None)), Some(Refusal::TurnRunning));
    }

    #[test]
    fn answers_are_paired_with_their_questions_and_blank_ones_left_out() {
        let input = answering(&[("a", "  "), ("b", " Europe ")]);
        let message = admit(state(&asking()), Some(&input)).unwrap().message;

        let paired =
            Answer { question_id: "b".into(), answer: "Europe".into(), question: "Where?".into() };
        assert_eq!(message.detail, Some(Detail::Answers(Answers { answers: vec![paired] })));
    }

    #[test]
    fn answers_must_say_something_once_about_open_questions() {
        let asking = asking();
        let refused = |pairs| refusal(state(&asking), answering(pairs));
        assert_eq!(refused(&[]), Some(Refusal::NoAnswers));
        assert_eq!(refused(&[("a", " ")]), Some(Refusal::NoAnswers));
        assert_eq!(refused(&[("z", "x")]), Some(Refusal::UnknownQuestion("z".into())));
        assert_eq!(refused(&[("a", "x"), ("a", "y")]), Some(Refusal::RepeatedAnswer("a".into())));
    }

    #[test]
    fn approval_must_name_the_current_plan_and_version() {
        let planned = planning(vec![]);
        let refused = |input| refusal(state(&planned), input);
        assert_eq!(refused(approving("p1", Some(3))), None);
        assert_eq!(refused(approving("p0", None)), Some(Refusal::StalePlan));
        assert_eq!(refused(approving("", Some(2))), Some(Refusal::StaleVersion { current: 3 }));
    }

    #[test]
    fn only_the_undrawn_plan_can_be_discarded() {
        let discard = |plan_id: &str| Input::Discard(Discard { plan_id: plan_id.into() });
        let planned = planning(vec![]);
        assert_eq!(refusal(state(&planned), discard("")), None);
        assert_eq!(refusal(state(&planned), discard("p1")), None);
        assert_eq!(refusal(state(&planned), discard("p0")), Some(Refusal::StalePlan));
        assert_eq!(refusal(state(&asking()), discard("")), Some(Refusal::NothingToDiscard));
    }

    #[test]
    fn replacing_a_person_s_text_is_an_edit_and_replacing_a_plan_s_is_not() {
        let replacing = |writer: &str| {
            let replaces = Some(Section { plan_id: writer.into(), ..Section::default() });
            let sections = vec![PlannedSection { replaces, ..PlannedSection::default() }];
            needs_edits(&Plan { sections, ..Plan::default() })
        };
        assert_eq!((replacing(""), replacing("p0")), (true, false));
    }

    #[test]
    fn edits_are_checked_again_at_approval() {
        let editing = planning(vec![Edit::default()]);
        let allowed = SessionState { allow_edits: true, ..state(&editing) };
        assert_eq!(refusal(state(&editing), approving("", None)), Some(Refusal::EditsNotAllowed));
        assert_eq!(refusal(allowed, approving("", None)), None);
    }
}
