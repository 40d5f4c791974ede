//! The two ways through a conversation: as the user directs, or for `--yes`, straight to a drawing.

use anyhow::{anyhow, bail, ensure};
use charrette_proto::{
    ErrorCode,
    design::v1::Plan,
    session::v1::{
        Generate, Message, Skip, message::Detail, start_turn_request::Input as TurnInput,
    },
};

use super::{
    asking::{Action, free_text, next_action, typed},
    conversation::Conversation,
    input::Input,
    interrupts::Interrupted,
    output::Output,
    show,
};
use crate::terminal;

const HELP: &str = "\
Describe a system or a change to it, or ask about the design.
  /draw          draw the plan
  /skip          skip the questions and make a plan
  /undo          take back the last drawing
  /show          list what is on the canvas
  /export FILE   write the diagram, such as design.svg
  /quit          leave; `charrette chat --continue` comes back
Ctrl-C stops a turn that is running.";

/// Takes the prompt to a drawing with no questions asked, or fails.
pub async fn unattended(chat: &mut Conversation, prompt: Option<String>) -> anyhow::Result<()> {
    let mut turn_input = match (prompt, chat.undrawn_plan()) {
        (Some(text), _) => typed(text),
        (None, Some(plan)) => approval(plan, chat)?,
        (None, None) if !chat.open_questions().is_empty() => TurnInput::Skip(Skip {}),
        (None, None) => bail!("nothing was drawn: no plan is waiting, so give a prompt"),
    };
    // The loop ends, because a skip is never answered with questions, nor an approval with a plan.
    loop {
        turn_input = match succeeded(chat.turn(turn_input).await?)?.detail {
            Some(Detail::Questions(_)) => {
                show::note("Skipping the questions.");
                TurnInput::Skip(Skip {})
            }
            Some(Detail::Plan(plan)) => approval(&plan, chat)?,
            Some(Detail::Result(it)) if it.node_count + it.edge_count + it.edit_count > 0 => {
                return Ok(());
            }
            _ if chat.allows_edits() || chat.room().await?.nodes.is_empty() => {
                bail!("nothing was drawn")
            }
            _ => bail!("nothing was drawn (changing what is on the canvas needs --allow-edits)"),
        };
    }
}

/// Talks until the user leaves or their input ends.
pub async fn attended(
    chat: &mut Conversation,
    input: Input,
    prompt: Option<String>,
) -> anyhow::Result<()> {
    let mut next = prompt.map(|text| Action::Say(typed(text)));
    // Questions and plans are put to the user once. After that they wait for `/skip` or `/draw`.
    let mut should_ask = true;
    loop {
        let action = match next.take() {
            Some(action) => action,
            None => next_action(chat, input, should_ask).await?,
        };
        if action == Action::Quit {
            return chat.save().await;
        }
        should_ask = match perform(chat, action).await {
            Ok(reply) => matches!(reply, Some(Detail::Questions(_) | Detail::Plan(_))),
            // The later lines of piped input assume that this turn worked.
            Err(error) if input == Input::Pipe => return Err(error),
            Err(error) => {
                show::failure(&error);
                false
            }
        };
    }
}

/// Asks what to design, before there is a room. `None` if the user leaves instead.
pub async fn first_message(input: Input) -> anyhow::Result<Option<String>> {
    if input == Input::Terminal {
        show::note("Describe a system to design. /help lists the commands.");
    }
    loop {
        match free_text(input).await? {
            Action::Say(TurnInput::Message(message)) => return Ok(Some(message.text)),
            Action::Quit => return Ok(None),
            Action::Help => terminal::say(HELP),
            _ => show::note("Describe a system first."),
        }
    }
}

/// Returns what came with the reply, if the action was a turn.
async fn perform(chat: &mut Conversation, action: Action) -> anyhow::Result<Option<Detail>> {
    let turn_input = match action {
        Action::Say(turn_input) => turn_input,
        Action::Draw => {
            approval(chat.undrawn_plan().ok_or_else(|| anyhow!("there is no plan to draw"))?, chat)?
        }
        Action::Undo => return chat.undo().await.map(|()| None),
        Action::Export(path) => return chat.export(&Output::new(&path)?).await.map(|()| None),
        Action::Show => {
            show::canvas(&chat.room().await?);
            return Ok(None);
        }
        Action::Help | Action::Quit => {
            terminal::say(HELP);
            return Ok(None);
        }
    };
    Ok(succeeded(chat.turn(turn_input).await?)?.detail)
}

/// Sends the plan's id, so that the server refuses if the plan was replaced since it was shown.
fn approval(plan: &Plan, chat: &Conversation) -> anyhow::Result<TurnInput> {
    ensure!(
        plan.edits.is_empty() || chat.allows_edits(),
        "nothing was drawn: the plan changes what is on the canvas, which needs --allow-edits"
    );
    Ok(TurnInput::Generate(Generate { plan_id: plan.id.clone(), expected_version: None }))
}

fn succeeded(reply: Message) -> anyhow::Result<Message> {
    let Some(Detail::ErrorCode(code)) = &reply.detail else { return Ok(reply) };
    Err(match ErrorCode::parse(code) {
        Some(ErrorCode::Cancelled) => anyhow!(Interrupted).context(reply.text),
        _ => anyhow!("{} ({code})", reply.text),
    })
}
