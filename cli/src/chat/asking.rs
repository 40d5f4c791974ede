//! Finds out what the user wants next: puts questions and plans to them, and reads commands.

use std::path::PathBuf;

use charrette_proto::{
    canvas::v1::AcceptFindingRequest,
    design::v1::{Answer, Answers, Plan, Question},
    session::v1::{Skip, TypedMessage, start_turn_request::Input as TurnInput},
};

use super::{
    conversation::Conversation,
    input::{self, Input},
    outcome::removes_something,
    output::Export,
    show,
};
use crate::terminal;

#[derive(Debug, PartialEq)]
pub enum Action {
    Say(TurnInput),
    Propose(PathBuf),
    Draw,
    Discard,
    Undo,
    Show,
    Document,
    /// With the name of a part to take as failed, or empty.
    Review(String),
    Accept(AcceptFindingRequest),
    Export(Export),
    Help,
    Quit,
}

/// Puts the open questions or the plan to the user if `should_ask`, and otherwise reads a line.
pub async fn next_action(
    chat: &Conversation,
    input: Input,
    should_ask: bool,
) -> anyhow::Result<Action> {
    let chosen = match (should_ask, chat.open_questions(), chat.undrawn_plan()) {
        (true, questions @ [_, ..], _) => answer(questions, input).await?,
        (true, [], Some(plan)) => review(plan, input).await?,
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
            Response::SkipRest | Response::Other(Some(Action::Quit)) if !answers.is_empty() => {
                break;
            }
            Response::SkipRest => return Ok(Some(Action::Say(TurnInput::Skip(Skip {})))),
            Response::Other(action) => return Ok(action),
        };
        answers.push(Answer {
            question_id: question.id.clone(),
            answer: text,
            ..Answer::default()
        });
    }
    Ok(Some(Action::Say(match answers.is_empty() {
        true => TurnInput::Skip(Skip {}),
        false => TurnInput::Answers(Answers { answers }),
    })))
}

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
enum Response {
    Answer(String),
    NoAnswer,
    SkipRest,
    Other(Option<Action>),
}

async fn response(question: &Question, input: Input, is_first: bool) -> anyhow::Result<Response> {
    if input == Input::Terminal {
        let skip = if is_first { "Skip the questions and plan now" } else { "Skip the rest" };
        let options = question.options.iter().map(|option| terminal::one_line(option));
        let others = ["Something else…", "No preference", skip].map(String::from);
        let items: Vec<_> = options.chain(others).collect();
        let Some(choice) = input::choose(items.clone(), 0).await? else {
            return Ok(Response::Other(None));
        };
        let response = match choice.checked_sub(question.options.len()) {
            None => Some(Response::Answer(question.options[choice].clone())),
            Some(0) => None,
            Some(1) => Some(Response::NoAnswer),
            Some(_) => Some(Response::SkipRest),
        };
        if let Some(response) = response {
            show::chosen(&items[choice]);
            return Ok(response);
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
        Some(Action::Say(TurnInput::Message(message))) => Response::Answer(message.text),
        Some(Action::Say(TurnInput::Skip(_))) => Response::SkipRest,
        other => Response::Other(other),
    })
}

/// Asks whether to draw the plan. `None` if the user would rather write freely.
async fn review(plan: &Plan, input: Input) -> anyhow::Result<Option<Action>> {
    if input == Input::Terminal {
        let items = ["Draw it", "Change it, or ask about it…", "Leave it for later", "Discard it"];
        // Enter alone does not approve a plan that removes something.
        let default = usize::from(removes_something(plan));
        return Ok(match input::choose(items.map(String::from).into(), default).await? {
            Some(0) => Some(Action::Draw),
            Some(2) => Some(Action::Quit),
            Some(3) => Some(Action::Discard),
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

pub async fn free_text(input: Input) -> anyhow::Result<Action> {
    loop {
        let Some(line) = input.line("You").await? else { return Ok(Action::Quit) };
        if let Some(action) = parse(&line) {
            return Ok(action);
        }
    }
}

/// From "RULE: REASON", or "RULE NAME, NAME: REASON".
fn acceptance(text: &str) -> AcceptFindingRequest {
    let (finding, reason) = text.split_once(':').unwrap_or_default();
    let (rule, names) = finding.split_once(' ').unwrap_or((finding, ""));
    let names = names.split(',').map(str::trim).filter(|name| !name.is_empty());
    let (rule, ids, reason) = (rule.into(), names.map(Into::into).collect(), reason.into());
    AcceptFindingRequest { rule, ids, reason, ..Default::default() }
}

/// What a line asks for. Text such as "/orders needs a cache" is a message like any other.
fn parse(line: &str) -> Option<Action> {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    Some(match (word, rest.trim()) {
        ("", _) => return None,
        ("/draw", "") => Action::Draw,
        ("/discard", "") => Action::Discard,
        ("/propose", file) if !file.is_empty() => Action::Propose(file.into()),
        ("/skip", "") => Action::Say(TurnInput::Skip(Skip {})),
        ("/undo", "") => Action::Undo,
        ("/show", "") => Action::Show,
        ("/doc", "") => Action::Document,
        ("/review", part) => Action::Review(part.into()),
        ("/accept", finding) if finding.contains(':') => Action::Accept(acceptance(finding)),
        ("/quit" | "/exit", "") => Action::Quit,
        ("/export", arguments) if !arguments.is_empty() => {
            export(arguments).map_or(Action::Help, Action::Export)
        }
        (command, "") if command.starts_with('/') => Action::Help,
        _ => Action::Say(typed(line.into())),
    })
}

/// `FILE [--to FORMAT] [--view VIEW] [--theme THEME]`. Each value runs up to the next option, so
/// none needs quotes.
fn export(arguments: &str) -> Option<Export> {
    let mut rest = format!(" {arguments} ");
    let mut export = Export::default();
    while let Some((at, option)) = [" --to ", " --view ", " --theme "]
        .iter()
        .filter_map(|it| Some((rest.rfind(it)?, *it)))
        .max()
    {
        let value = rest[at + option.len()..].trim().to_owned();
        match option {
            " --to " => export.format = Some(value),
            " --view " => export.view = value,
            _ => export.theme = value,
        }
        rest.truncate(at + 1);
    }
    (!rest.trim().is_empty()).then(|| Export { path: rest.trim().into(), ..export })
}

pub fn typed(text: String) -> TurnInput {
    TurnInput::Message(TypedMessage { text })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_known_command_is_kept_from_the_designer() {
        let file = Export { path: "my design.svg".into(), ..Export::default() };
        assert_eq!(parse("/export my design.svg"), Some(Action::Export(file)));
        let (rule, ids) = ("sync-cycle".into(), vec!["Orders API".into(), "Billing".into()]);
        let request =
            AcceptFindingRequest { rule, ids, reason: " Known: rare".into(), ..Default::default() };
        assert_eq!(
            parse("/accept sync-cycle Orders API, Billing: Known: rare"),
            Some(Action::Accept(request))
        );
        assert_eq!(parse("/drwa"), Some(Action::Help));
        assert_eq!(parse(""), None);
        let text = "/orders needs a cache";
        assert_eq!(parse(text), Some(Action::Say(typed(text.into()))));
    }

    #[test]
    fn an_export_takes_its_options_in_either_order() {
        let (format, view) = (Some("sequence".into()), "flow:Pay by card".into());
        let expected = Some(Export { path: "a b.txt".into(), format, view, theme: "dark".into() });
        assert_eq!(export("a b.txt --to sequence --view flow:Pay by card --theme dark"), expected);
        assert_eq!(export("a b.txt --view flow:Pay by card --theme dark --to sequence"), expected);
        assert_eq!(export("--to sequence"), None);
    }
}
