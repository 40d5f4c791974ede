//! The two ways through a conversation: as the user directs, or for `--yes`, straight to a drawing.

use anyhow::{Context, anyhow, bail};
use charrette_proto::{
    ErrorCode,
    session::v1::{
        Discard, DrawResult, Message, Skip, message::Detail, start_turn_request::Input as TurnInput,
    },
};

use super::{
    asking::{Action, free_text, next_action},
    conversation::Conversation,
    drawing::{draw, draw_unasked},
    input::{self, Input},
    interrupts::Interrupted,
    output::{Export, Output},
    proposal, show,
};
use crate::terminal;

const HELP: &str = "\
Describe a system or a change to it, or ask about the design.
  /draw           draw the plan
  /discard        drop the plan
  /skip           skip the questions and make a plan
  /propose FILE   make a plan from your own JSON
  /undo           take back the last drawing; repeat to go further back
  /show           list what is on the canvas
  /doc            read the sections, flows and decisions
  /review [NAME]  list flaws and loads; with NAME, what stops if that part fails
  /accept RULE [NAME]: REASON
                  record a decision to live with a finding
  /export FILE    write the design, such as design.svg or spec.md
                  after FILE: --to FORMAT, such as sequence or adr; --view overview; --theme dark
  /quit           leave; `charrette chat --continue` comes back
Ctrl-C stops a turn that is running.";

/// Takes the first input to a drawing with no questions asked, or fails.
pub async fn unattended(chat: &mut Conversation, first: Option<TurnInput>) -> anyhow::Result<()> {
    let mut reply = match first {
        Some(first) => chat.turn(first).await?,
        None if chat.undrawn_plan().is_some() => draw_unasked(chat).await?,
        None if !chat.open_questions().is_empty() => chat.turn(TurnInput::Skip(Skip {})).await?,
        None => bail!("nothing was drawn: no plan is waiting, so give a prompt"),
    };
    // The loop ends, because a skip is never answered with questions, nor an approval with a plan.
    loop {
        reply = match succeeded(reply)?.detail {
            Some(Detail::Questions(_)) => {
                show::note("Skipping the questions.");
                chat.turn(TurnInput::Skip(Skip {})).await?
            }
            Some(Detail::Plan(_)) => draw_unasked(chat).await?,
            Some(Detail::Result(result)) if changed_something(&result) => return Ok(()),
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
    first: Option<TurnInput>,
) -> anyhow::Result<()> {
    let mut next = first.map(Action::Say);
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
        should_ask = match perform(chat, action, input).await {
            Ok(has_question) => has_question,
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
pub async fn first_input(input: Input) -> anyhow::Result<Option<TurnInput>> {
    if input == Input::Terminal {
        show::note("Describe a system to design. /help lists the commands.");
    }
    loop {
        match free_text(input).await? {
            Action::Say(message @ TurnInput::Message(_)) => return Ok(Some(message)),
            Action::Propose(path) => match proposal::read(&path).await {
                Ok(proposal) => return Ok(Some(TurnInput::Proposal(proposal))),
                Err(error) if input == Input::Pipe => return Err(error),
                Err(error) => show::failure(&error),
            },
            Action::Quit => return Ok(None),
            Action::Help => terminal::say(HELP),
            _ => show::note("Describe a system first."),
        }
    }
}

/// Returns whether there is now something to put to the user: questions, or a plan.
async fn perform(chat: &mut Conversation, action: Action, input: Input) -> anyhow::Result<bool> {
    let reply = match action {
        Action::Say(turn_input) => chat.turn(turn_input).await?,
        Action::Propose(path) => {
            chat.turn(TurnInput::Proposal(proposal::read(&path).await?)).await?
        }
        // A script's later lines do not expect to be asked again.
        Action::Draw if input == Input::Pipe => draw_unasked(chat).await?,
        Action::Draw => match draw(chat).await? {
            Some(reply) => reply,
            None => return Ok(true),
        },
        Action::Discard => {
            chat.undrawn_plan().context("there is no plan to discard")?;
            let plan_id = chat.shown_plan_id().to_owned();
            chat.turn(TurnInput::Discard(Discard { plan_id })).await?
        }
        Action::Undo => return chat.undo().await.map(|()| false),
        Action::Export(request) => return export(chat, request, input).await.map(|()| false),
        Action::Show => {
            show::canvas(&chat.room().await?);
            return Ok(false);
        }
        Action::Document => {
            show::document(&chat.room().await?);
            return Ok(false);
        }
        Action::Review(without) => return chat.review(&without).await.map(|()| false),
        Action::Accept(request) => return chat.accept(request).await.map(|()| false),
        Action::Help | Action::Quit => {
            terminal::say(HELP);
            return Ok(false);
        }
    };
    Ok(matches!(succeeded(reply)?.detail, Some(Detail::Questions(_) | Detail::Plan(_))))
}

/// On a terminal, asks which flow to write if there is a choice.
async fn export(chat: &Conversation, request: Export, input: Input) -> anyhow::Result<()> {
    let mut output = Output::new(request)?;
    if output.lacks_flow() && input == Input::Terminal {
        let flows = chat.room().await?.flows;
        if flows.len() > 1 {
            show::note("Which flow?");
            let titles = flows.iter().map(|flow| terminal::one_line(&flow.title)).collect();
            let Some(choice) = input::choose(titles, 0).await? else { return Ok(()) };
            show::chosen(&flows[choice].title);
            output.choose_flow(&flows[choice].title);
        }
    }
    chat.export(&output).await
}

fn changed_something(result: &DrawResult) -> bool {
    let DrawResult { node_count, edge_count, edit_count, flow_count, section_count, .. } = *result;
    node_count + edge_count + edit_count + flow_count + section_count > 0
        || !result.decisions.is_empty()
}

fn succeeded(reply: Message) -> anyhow::Result<Message> {
    let Some(Detail::ErrorCode(code)) = &reply.detail else { return Ok(reply) };
    Err(match ErrorCode::parse(code) {
        Some(ErrorCode::Cancelled) => anyhow!(Interrupted).context(reply.text),
        _ => anyhow!("{} ({code})", reply.text),
    })
}
