//! Where the user's words come from: prompts and menus on a terminal, or lines from a pipe.

use std::io::{self, IsTerminal};

use anyhow::Context;
use console::{Term, style};
use dialoguer::{Select, theme::ColorfulTheme};
use tokio::task::spawn_blocking;

use super::interrupts::Interrupted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Terminal,
    Pipe,
}

impl Input {
    pub fn detect() -> Self {
        let is_terminal = io::stdin().is_terminal() && io::stderr().is_terminal();
        if is_terminal { Self::Terminal } else { Self::Pipe }
    }

    /// The next line, trimmed, or `None` at the end of the input.
    pub async fn line(self, prompt: &'static str) -> anyhow::Result<Option<String>> {
        let line = match self {
            Self::Terminal => Some(on_terminal(move || edit_line(prompt)).await?),
            Self::Pipe => {
                let line = spawn_blocking(|| io::stdin().lines().next()).await?;
                line.transpose().context("cannot read standard input")?
            }
        };
        Ok(line.map(|line| line.trim().to_owned()))
    }
}

/// All of standard input, unless that is a terminal or empty.
pub async fn everything_piped() -> anyhow::Result<Option<String>> {
    if io::stdin().is_terminal() {
        return Ok(None);
    }
    let text = spawn_blocking(|| io::read_to_string(io::stdin())).await?;
    let text = text.context("cannot read standard input")?;
    Ok(Some(text.trim().to_owned()).filter(|text| !text.is_empty()))
}

/// The index of the item that the user picks on the terminal, or `None` if they press Escape.
pub async fn choose(items: Vec<String>, default: usize) -> anyhow::Result<Option<usize>> {
    on_terminal(move || {
        // An Enter that was pressed while waiting must not approve a plan that nobody has read.
        typeahead::discard();
        Select::with_theme(&theme()).items(&items).default(default).interact_opt()
    })
    .await
}

fn edit_line(prompt: &str) -> dialoguer::Result<String> {
    let theme = theme();
    let input = dialoguer::Input::<String>::with_theme(&theme).with_prompt(prompt);
    let line = input.allow_empty(true).interact_text()?;
    // Lines that arrive together were pasted, and are one message.
    let pasted = typeahead::take();
    if pasted.is_empty() {
        return Ok(line);
    }
    super::show::pasted(&pasted);
    Ok(format!("{line}\n{pasted}"))
}

fn theme() -> ColorfulTheme {
    let mark = |text: &str| style(text.to_owned()).for_stderr().cyan();
    ColorfulTheme {
        prompt_prefix: mark("●"),
        success_prefix: mark("●"),
        success_suffix: mark("›").dim(),
        values_style: console::Style::new(),
        ..ColorfulTheme::default()
    }
}

async fn on_terminal<T: Send + 'static>(
    prompt: impl FnOnce() -> dialoguer::Result<T> + Send + 'static,
) -> anyhow::Result<T> {
    spawn_blocking(prompt).await?.map_err(|error| match io::Error::from(error) {
        error if error.kind() == io::ErrorKind::Interrupted => Interrupted.into(),
        error => anyhow::Error::from(error).context("cannot read from the terminal"),
    })
}

/// Shows the cursor again, which an interrupted menu leaves hidden.
pub fn restore_terminal() {
    if io::stderr().is_terminal() {
        Term::stderr().show_cursor().ok();
    }
}

/// Keys that were typed before anything asked for them.
#[cfg(unix)]
mod typeahead {
    use std::io::stdin;

    use rustix::{io, termios};

    pub fn discard() {
        termios::tcflush(stdin(), termios::QueueSelector::IFlush).ok();
    }

    pub fn take() -> String {
        let (mut bytes, mut buffer) = (Vec::new(), [0; 4096]);
        while io::ioctl_fionread(stdin()).is_ok_and(|waiting| waiting > 0) {
            let Ok(count @ 1..) = io::read(stdin(), &mut buffer) else { break };
            bytes.extend_from_slice(&buffer[..count]);
        }
        String::from_utf8_lossy(&bytes).replace('\r', "\n").trim().to_owned()
    }
}

#[cfg(not(unix))]
mod typeahead {
    pub fn discard() {}

    pub fn take() -> String {
        String::new()
    }
}
