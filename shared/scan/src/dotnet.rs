//! .NET applications: the hosts in their `appsettings` files, and in an Ocelot gateway's routes.

use std::collections::HashMap;

use indexmap::IndexMap;

use crate::{
    context::{Context, Result},
    deployment::Workload,
    files::File,
    spring::properties::{flatten, relaxed},
    yaml::{self, Duplicates},
};

const STEMS: [&str; 2] = ["appsettings", "ocelot"];

/// Gives a workload the settings in its project's folder. Its variables win over them.
pub fn configure(folder: &str, workload: &mut Workload, cx: &mut Context) -> Result<()> {
    let has_file = |stem| cx.files.find(folder, &format!("{stem}.json")).is_some();
    if !STEMS.into_iter().any(has_file) {
        return Ok(());
    }
    let variables: HashMap<_, _> =
        workload.settings.iter().map(|it| (relaxed(&it.name), it.value.clone())).collect();
    let environment = (variables.get("aspnetcoreenvironment"))
        .or(variables.get("dotnetenvironment"))
        .map_or("Production", |it| it);
    let mut settings = Vec::new();
    for stem in STEMS {
        for name in [format!("{stem}.json"), format!("{stem}.{environment}.json")] {
            let Some(file) = cx.files.find(folder, &name) else { continue };
            let text = without_comments(&cx.text(file)?);
            let file = File { content: text.as_bytes(), ..file };
            for document in yaml::documents(file, Duplicates::LastWins, |_| true, cx)? {
                flatten("", &document, &mut settings, cx)?;
            }
        }
    }
    let latest: IndexMap<_, _> = settings.into_iter().map(|it| (relaxed(&it.name), it)).collect();
    for (name, setting) in latest {
        if !variables.contains_key(&name) {
            workload.set(setting, cx)?;
        }
    }
    Ok(())
}

/// .NET allows comments in JSON. Every line keeps its number.
fn without_comments(json: &str) -> String {
    let (mut kept, mut rest, mut is_quoted) = (String::new(), json, false);
    while let Some(first) = rest.chars().next() {
        let comment = match rest.as_bytes() {
            [b'/', b'/', ..] if !is_quoted => Some(rest.find('\n').unwrap_or(rest.len())),
            [b'/', b'*', ..] if !is_quoted => Some(rest.find("*/").map_or(rest.len(), |at| at + 2)),
            _ => None,
        };
        let is_escape = rest.starts_with("\\\"") || rest.starts_with("\\\\");
        let (part, after) =
            rest.split_at(comment.unwrap_or(first.len_utf8() + usize::from(is_escape)));
        kept.extend(part.chars().filter(|&c| comment.is_none() || c == '\n'));
        is_quoted ^= first == '"';
        rest = after;
    }
    kept
}
