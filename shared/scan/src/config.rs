//! A configuration file that is given to a workload, as settings.

use crate::{
    context::{Context, Result},
    deployment::{Setting, Workload},
    mentions, nginx,
    system::Place,
    variables::{Syntax, Variables},
};

/// Data and prose name hosts that the workload does not call.
const OTHER_EXTENSIONS: [&str; 9] = ["sql", "md", "txt", "html", "css", "csv", "pem", "crt", "key"];

/// Adds each line that may name a host. `start` is the place of the line before the first.
pub fn add(
    name: &str,
    text: &str,
    start: &Place,
    variables: &Variables,
    workload: &mut Workload,
    cx: &mut Context,
) -> Result<()> {
    cx.spend(text.len())?;
    if name.rsplit_once('.').is_some_and(|(_, extension)| OTHER_EXTENSIONS.contains(&extension)) {
        return Ok(());
    }
    let lines: Box<dyn Iterator<Item = (u32, &str, &str)>> = if nginx::is_config(text) {
        // Its directives are held all at once.
        cx.spend(8 * text.len())?;
        Box::new(nginx::backends(text).into_iter().map(|(line, backend)| (line, "host", backend)))
    } else {
        let lines = (1..).zip(text.lines()).map(|(line, text)| (line, "", text.trim()));
        let is_comment = |text: &str| text.starts_with(['#', ';', '!']) || text.starts_with("//");
        Box::new(lines.filter(move |(_, _, text)| text.contains([':', '=']) && !is_comment(text)))
    };
    for (line, name, text) in lines {
        let place = Place { line: start.line.saturating_add(line), ..start.clone() };
        let value = variables.expand(text, Syntax::Shell, cx)?;
        if mentions::hosts(name, &value).next().is_some() {
            workload.set(Setting::new(name, value, &place), cx)?;
        }
    }
    Ok(())
}
