//! The live indicator of what the server is doing.

use std::{
    io::{self, IsTerminal},
    time::Duration,
};

use charrette_client::{Error, Events, SessionEvent, stage_label};
use charrette_proto::{design::v1::Stage, session::v1::PartialEvent};
use futures::StreamExt;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::show;
use crate::terminal;

const TICK: Duration = Duration::from_millis(80);
const TEMPLATE: &str = "{spinner:.cyan} {elapsed:>3.dim} {wide_msg}";

/// A spinner on a terminal, and elsewhere a line for each stage. It clears itself when dropped.
#[derive(Debug)]
pub struct Progress {
    spinner: Option<ProgressBar>,
}

impl Progress {
    pub fn start(activity: &'static str) -> Self {
        let spinner = io::stderr().is_terminal().then(|| {
            let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
            if let Ok(style) = ProgressStyle::with_template(TEMPLATE) {
                spinner.set_style(style);
            }
            spinner.set_message(activity);
            spinner.enable_steady_tick(TICK);
            spinner
        });
        Self { spinner }
    }

    pub fn announce(&self, activity: &str) {
        match &self.spinner {
            Some(spinner) => spinner.set_message(activity.to_owned()),
            None => show::note(&format!("{activity}…")),
        }
    }

    /// Shows a turn's events until their stream ends. A failure here does not affect the turn.
    pub async fn follow(&self, mut events: Events<SessionEvent>, turn_id: &str) {
        while let Some(event) = events.next().await {
            match event {
                Ok(SessionEvent::Stage(event)) if event.turn_id == turn_id => {
                    self.announce(stage_label(event.stage()));
                }
                Ok(SessionEvent::Partial(event)) if event.turn_id == turn_id => {
                    self.show_partial(event);
                }
                Ok(_) | Err(Error::Unreadable(_)) => {}
                Err(_) => return,
            }
        }
    }

    fn show_partial(&self, event: PartialEvent) {
        let (Some(spinner), Some(plan)) = (&self.spinner, event.plan) else { return };
        let planning = stage_label(Stage::Planning);
        spinner.set_message(match plan.components.last() {
            None => planning.to_owned(),
            Some(latest) => {
                let so_far = show::size(plan.components.len(), plan.connections.len());
                format!("{planning}: {so_far} ({})", terminal::one_line(&latest.name))
            }
        });
    }
}
