//! Decides what to say next: by asking the user, or for `--yes`, by skipping and approving.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, ensure};
use charrette_proto::{
    ErrorCode,
    design::v1::{Answer, Answers, Plan, Question},
    session::v1::{
        Generate, Message, Skip, TypedMessage, message::Detail, start_turn_request::Input as Said,
    },
};

use super::{
    Interrupted,
    conversation::Conversation,
    input::{self, Input},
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

#[derive(Debug, PartialEq)]
enum Action {
    Say(Said),
    Draw,
    Undo,
    Show,
    Export(PathBuf),
    Help,
    Quit,
}

/// Takes the prompt to a drawing with no questions asked, or fails.
pub async fn unattended(chat: &mut Conversation, prompt: Option<String>) -> anyhow::Result<()> {
    let mut said = match (prompt, chat.undrawn_plan()) {
        (Some(text), _) => typed(text),
        (None, Some(plan)) => approval(plan, chat)?,
        (None, None) if !chat.open_questions().is_empty() => Said::Skip(Skip {}),
        (None, None) => bail!("nothing was drawn: no plan is waiting, so give a prompt"),
    };
    // This ends: a skip is never answered with questions, nor an approval with a plan.
    loop {
        said = match succeeded(chat.turn(said).await?)?.detail {
            Some(Detail::Questions(_)) => Said::Skip(Skip {}),
            Some(Detail::Plan(plan)) => approval(&plan, chat)?,
            Some(Detail::Result(it)) if it.node_count + it.edge_count + it.edit_count > 0 => {
                return Ok(());
            }
            _ if chat.allows_edits() => bail!("nothing was drawn"),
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
    let mut is_news = true;
    loop {
        let action = match next.take() {
            Some(action) => action,
            None => next_action(chat, input, is_news).await?,
        };
        if action == Action::Quit {
            return chat.save().await;
        }
        is_news = match perform(chat, action).await {
            Ok(reply) => matches!(reply, Some(Detail::Questions(_) | Detail::Plan(_))),
            // A script's later lines were written for a turn that worked.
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
            Action::Say(Said::Message(message)) => return Ok(Some(message.text)),
            Action::Quit => return Ok(None),
            Action::Help => terminal::say(HELP),
            _ => show::note("Describe a system first."),
        }
    }
}

/// Returns what came with the reply, if the action was a turn.
async fn perform(chat: &mut Conversation, action: Action) -> anyhow::Result<Option<Detail>> {
    let said = match action {
        Action::Say(said) => said,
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
    Ok(succeeded(chat.turn(said).await?)?.detail)
}

async fn next_action(chat: &Conversation, input: Input, is_news: bool) -> anyhow::Result<Action> {
    let chosen = match (is_news, chat.open_questions(), chat.undrawn_plan()) {
        (true, questions @ [_, ..], _) => answer(questions, input).await?,
        (true, [], Some(_)) => review(input).await?,
        _ => None,
    };
    match chosen {
        Some(action) => Ok(action),
        None => free_text(input).await,
    }
}

/// Puts a round of questions. `None` if the user would rather write freely.
async fn answer(questions: &[Question], input: Input) -> anyhow::Result<Option<Action>> {
    let mut answers = Vec::new();
    for (index, question) in questions.iter().enumerate() {
        show::question(question, index, questions.len(), input == Input::Pipe);
        let text = match response(question, input, answers.is_empty()).await? {
            Response::Answer(text) => text,
            Response::NoAnswer => continue,
            // The answers so far are not thrown away.
            Response::Enough | Response::Other(Some(Action::Quit)) if !answers.is_empty() => break,
            Response::Enough => return Ok(Some(Action::Say(Said::Skip(Skip {})))),
            Response::Other(action) => return Ok(action),
        };
        answers.push(Answer {
            question_id: question.id.clone(),
            answer: text,
            ..Answer::default()
        });
    }
    Ok(Some(Action::Say(match answers.is_empty() {
        true => Said::Skip(Skip {}),
        false => Said::Answers(Answers { answers }),
    })))
}

enum Response {
    Answer(String),
    NoAnswer,
    Enough,
    Other(Option<Action>),
}

async fn response(question: &Question, input: Input, is_first: bool) -> anyhow::Result<Response> {
    if input == Input::Terminal {
        let skip = if is_first { "Skip the questions and plan now" } else { "Skip the rest" };
        let options = question.options.iter().map(|option| terminal::one_line(option));
        let items = options.chain(["Something else…", "No preference", skip].map(String::from));
        let Some(choice) = input::choose(items.collect()).await? else {
            return Ok(Response::Other(None));
        };
        if let Some(option) = question.options.get(choice) {
            show::chosen(option);
            return Ok(Response::Answer(option.clone()));
        }
        match choice - question.options.len() {
            0 => {}
            1 => return Ok(Response::NoAnswer),
            _ => return Ok(Response::Enough),
        }
    }
    let Some(line) = input.line("Your answer").await? else {
        return Ok(Response::Other(Some(Action::Quit)));
    };
    // In a pipe the options are numbered. On a terminal, "2" was typed as an answer of its own.
    let number = line.parse::<usize>().ok().filter(|_| input == Input::Pipe);
    let option = number.and_then(|number| question.options.get(number.checked_sub(1)?));
    Ok(match parse(option.unwrap_or(&line)) {
        None => Response::NoAnswer,
        Some(Action::Say(Said::Message(message))) => Response::Answer(message.text),
        Some(Action::Say(Said::Skip(_))) => Response::Enough,
        other => Response::Other(other),
    })
}

/// Asks whether to draw the plan. `None` if the user would rather write freely.
async fn review(input: Input) -> anyhow::Result<Option<Action>> {
    if input == Input::Terminal {
        let items = ["Draw it", "Change it, or ask about it…", "Leave it for later"];
        return Ok(match input::choose(items.map(String::from).into()).await? {
            Some(0) => Some(Action::Draw),
            Some(2) => Some(Action::Quit),
            _ => None,
        });
    }
    show::note("Draw it? Answer y, n, or with what to change.");
    let Some(line) = input.line("").await? else { return Ok(Some(Action::Quit)) };
    Ok(match line.to_lowercase().as_str() {
        "y" | "yes" => Some(Action::Draw),
        "n" | "no" => None,
        _ => parse(&line),
    })
}

async fn free_text(input: Input) -> anyhow::Result<Action> {
    loop {
        let Some(line) = input.line("You").await? else { return Ok(Action::Quit) };
        if let Some(action) = parse(&line) {
            return Ok(action);
        }
    }
}

/// What a line asks for. Text such as "/orders needs a cache" is a message like any other.
fn parse(line: &str) -> Option<Action> {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    Some(match (word, rest.trim()) {
        ("", _) => return None,
        ("/draw", "") => Action::Draw,
        ("/skip", "") => Action::Say(Said::Skip(Skip {})),
        ("/undo", "") => Action::Undo,
        ("/show", "") => Action::Show,
        ("/quit" | "/exit", "") => Action::Quit,
        ("/export", file) if !file.is_empty() => Action::Export(Path::new(file).into()),
        (command, "") if command.starts_with('/') => Action::Help,
        _ => Action::Say(typed(line.into())),
    })
}

fn typed(text: String) -> Said {
    Said::Message(TypedMessage { text })
}

/// Names the plan, so that one that has replaced it elsewhere is not drawn unseen.
fn approval(plan: &Plan, chat: &Conversation) -> anyhow::Result<Said> {
    ensure!(
        plan.edits.is_empty() || chat.allows_edits(),
        "nothing was drawn: the plan changes what is on the canvas, which needs --allow-edits"
    );
    Ok(Said::Generate(Generate { plan_id: plan.id.clone(), expected_version: None }))
}

fn succeeded(reply: Message) -> anyhow::Result<Message> {
    let Some(Detail::ErrorCode(code)) = &reply.detail else { return Ok(reply) };
    Err(match ErrorCode::parse(code) {
        Some(ErrorCode::Cancelled) => anyhow!(Interrupted).context(reply.text),
        _ => anyhow!("{} ({code})", reply.text),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_known_command_is_kept_from_the_designer() {
        assert_eq!(parse("/export my design.svg"), Some(Action::Export("my design.svg".into())));
        assert_eq!(parse("/drwa"), Some(Action::Help));
        assert_eq!(parse(""), None);
        let text = "/orders needs a cache";
        assert_eq!(parse(text), Some(Action::Say(typed(text.into()))));
    }
}
