//! One service's settings as a workload.

use charrette_diagram::quote;
use charrette_proto::diagram::v1::{Evidence, Kind};

use super::{
    jobs,
    project::{Project, as_written, env_file, locate, shown_path},
};
use crate::{
    config,
    context::{Context, ITEM_BYTES, Result},
    deployment::{Build, Deployment, Need, Setting, Workload},
    files::{File, join, parent},
    system::Place,
    variables::{Syntax, Variables},
    yaml::{Node, Tag},
};

/// Returns the workload's index.
pub fn add(
    name: &str,
    service: &Node,
    project: &Project,
    deployment: &mut Deployment,
    cx: &mut Context,
) -> Result<usize> {
    let workload =
        Workload { name: name.into(), place: service.place.clone(), ..Workload::default() };
    let mut reader = Reader { service, project, workload, cx };
    reader.describe()?;
    let environment = reader.environment()?;
    reader.commands(&environment)?;
    reader.mounted_files(&environment)?;
    reader.needs()?;
    let index = deployment.add(reader.workload, cx)?;

    deployment.add_host(name, "", vec![index]);
    let networks = service.entries_at("networks").iter();
    let aliases = networks.flat_map(|(_, network)| network.items_at("aliases"));
    for alias in aliases.chain(service.get("container_name")).chain(service.get("hostname")) {
        deployment.add_host(&project.expand(alias, cx)?, "", vec![index]);
    }
    Ok(index)
}

struct Reader<'a, 'files> {
    service: &'a Node,
    project: &'a Project,
    workload: Workload,
    cx: &'a mut Context<'files>,
}

impl<'a> Reader<'a, '_> {
    /// `!reset` also empties a setting that has no earlier value.
    fn setting(&self, path: &str) -> Option<&'a Node> {
        self.service.at(path).filter(|node| node.tag != Tag::Reset)
    }

    fn items(&self, path: &str) -> &'a [Node] {
        self.setting(path).map_or(&[], Node::items)
    }

    fn describe(&mut self) -> Result<()> {
        if let Some(image) = self.setting("image").filter(|it| !it.text().is_empty()) {
            let written = as_written(image.text(), self.cx)?;
            self.workload.set_image(&self.project.expand(image, self.cx)?, &written);
        }
        if jobs::runs_client(self.service, &self.workload.image) {
            self.workload.kind = Kind::Job;
        }
        let counts = ["deploy.replicas", "scale"].map(|path| self.setting(path));
        if let Some(count) = counts.into_iter().flatten().find(|it| it.as_text().is_some()) {
            let text = self.project.expand(count, self.cx)?;
            self.workload.set_replicas(&text, &count.place, self.cx);
        }
        for port in self.items("ports") {
            let text = self.project.expand(port.get("published").unwrap_or(port), self.cx)?;
            let published = text.rsplit(':').take(2).last().and_then(|it| it.parse::<u16>().ok());
            self.workload.local_ports.extend(published);
        }
        if let Some(build) = self.setting("build") {
            let folder = match build.get("context") {
                Some(context) => self.project.path(context, self.cx)?,
                None => parent(&build.place.file).to_owned(),
            };
            let name = build.get("dockerfile").map(|it| self.project.expand(it, self.cx));
            let dockerfile = join(&folder, name.transpose()?.as_deref().unwrap_or("Dockerfile"));
            self.workload.build = Some(Build { folder, dockerfile });
        }
        Ok(())
    }

    fn environment(&mut self) -> Result<Variables> {
        let mut environment = Variables::default();
        for entry in self.items("env_file") {
            let path = entry.get("path").unwrap_or(entry);
            let resolved = self.project.path(path, self.cx)?;
            match self.cx.named_file(&resolved).or_else(|| env_file(&resolved, self.cx.files)) {
                Some(file) => environment.read(file, &self.project.variables, self.cx)?,
                None if entry.text_at("required") == "false" => {}
                None => {
                    let name = shown_path(path.text());
                    let warning =
                        format!("{name} under `env_file` was not read, so links may be missing.");
                    self.cx.warn(&path.place, warning);
                }
            }
        }
        for (name, node) in self.setting("environment").map_or(&[][..], Node::entries) {
            // A name alone passes the project's variable on.
            let value = match (node.as_text(), self.project.variables.get(name)) {
                (Some(_), _) => self.project.expand(node, self.cx)?.into(),
                (None, Some(variable)) => variable.value.clone(),
                (None, None) => continue,
            };
            environment.insert(Setting::new(name.clone(), value, &node.place), self.cx)?;
        }
        for setting in environment.iter() {
            self.workload.set(setting.clone(), self.cx)?;
        }
        Ok(environment)
    }

    fn commands(&mut self, environment: &Variables) -> Result<()> {
        for command in ["entrypoint", "command"].map(|key| self.setting(key)).into_iter().flatten()
        {
            let words: Vec<_> = command.items().iter().map(Node::text).collect();
            let line = self.project.variables.expand(&words.join(" "), Syntax::Shell, self.cx)?;
            let line = environment.expand(&line, Syntax::Shell, self.cx)?;
            self.workload.set(Setting::new("", line, &command.place), self.cx)?;
        }
        Ok(())
    }

    fn mounted_files(&mut self, environment: &Variables) -> Result<()> {
        let files = self.cx.files;
        let mut mounted: Vec<File> = Vec::new();
        for volume in self.items("volumes") {
            let short = self.project.expand(volume.get("source").unwrap_or(volume), self.cx)?;
            let (source, target) =
                short.split_once(':').unwrap_or((&short, volume.text_at("target")));
            let path = locate(&volume.place.file, source, self.cx)?;
            mounted.extend(self.cx.named_file(&path));
            if holds_configuration(target) && source.starts_with('.') {
                mounted.extend(files.under(&path));
            }
            self.cx.spend(mounted.len())?;
        }
        for entry in self.items("configs") {
            let name = entry.get("source").unwrap_or(entry).text();
            let Some(config) = self.project.configs.get(name) else { continue };
            if let Some(path) = config.get("file") {
                let path = self.project.path(path, self.cx)?;
                mounted.extend(self.cx.named_file(&path));
            } else if let Some(content) = config.get("content") {
                let text = self.project.expand(content, self.cx)?;
                config::add(name, &text, &content.place, environment, &mut self.workload, self.cx)?;
            }
        }
        for file in mounted.into_iter().filter(|file| !super::is_file(*file)) {
            let (text, start) = (self.cx.text(file)?, Place::new(file.path, 0));
            config::add(file.name(), &text, &start, environment, &mut self.workload, self.cx)?;
        }
        Ok(())
    }

    fn needs(&mut self) -> Result<()> {
        for (service, node) in self.setting("depends_on").map_or(&[][..], Node::entries) {
            self.need(service, &node.place, Evidence::Weak)?;
        }
        for node in self.items("links").iter().chain(self.items("volumes_from")) {
            if !node.text().starts_with("container:") {
                self.need(node.text(), &node.place, Evidence::Direct)?;
            }
        }
        for node in
            ["network_mode", "ipc", "pid"].map(|key| self.setting(key)).into_iter().flatten()
        {
            if let Some(service) = node.text().strip_prefix("service:") {
                self.need(service, &node.place, Evidence::Direct)?;
            }
        }
        for node in self.items("external_links") {
            let name = quote(&self.workload.name);
            let outside = quote(node.text().split(':').next().unwrap_or_default());
            let warning =
                format!("The link from {name} to the external container {outside} was left out.");
            self.cx.warn(&node.place, warning);
        }
        Ok(())
    }

    /// `text` may end in an alias or a mode, as in `db:primary`.
    fn need(&mut self, text: &str, place: &Place, evidence: Evidence) -> Result<()> {
        self.cx.spend(2 * ITEM_BYTES + self.workload.name.len())?;
        let text = as_written(text, self.cx)?;
        let service = text.split(':').next().unwrap_or_default().trim().to_owned();
        self.workload.needs.push(Need { service, place: place.clone(), evidence });
        Ok(())
    }
}

/// Whether a folder in a container is for configuration. Any other holds code or data.
fn holds_configuration(target: &str) -> bool {
    let path = target.split(':').next().unwrap_or_default().trim_end_matches('/');
    let name = path.rsplit('/').next().unwrap_or_default();
    path.starts_with("/etc/") || name.starts_with("conf") || name == "pipeline"
}
