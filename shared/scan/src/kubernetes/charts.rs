//! Helm charts, which a scan cannot render.

use std::{collections::BTreeSet, iter::successors};

use crate::{context::Context, files::parent, system::Place};

/// The folders of the charts. Each that is not part of another gets a warning.
pub fn find<'a>(cx: &mut Context<'a>) -> BTreeSet<&'a str> {
    let manifests: Vec<_> = cx.files.iter().filter(|file| file.name() == "Chart.yaml").collect();
    let charts: BTreeSet<_> = manifests.iter().map(|file| parent(file.path)).collect();
    for file in manifests.iter().filter(|file| !contains(&charts, parent(file.path))) {
        let folder = parent(file.path);
        let folder = if folder.is_empty() { ".".into() } else { format!("./{folder}") };
        let command = format!("helm template {folder} | charrette scan -");
        let warning = format!("A Helm chart must be rendered to be read. Run `{command}`.");
        cx.warn(&Place::new(file.path, 0), warning);
    }
    charts
}

/// Whether a path is among a chart's templates or the charts that it uses.
pub fn contains(charts: &BTreeSet<&str>, path: &str) -> bool {
    let mut folders = successors(Some(path), |path| (!path.is_empty()).then(|| parent(path)));
    folders.any(|folder| {
        let name = folder.rsplit('/').next();
        matches!(name, Some("templates" | "charts")) && charts.contains(parent(folder))
    })
}
