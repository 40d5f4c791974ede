//! An object that runs pods, with the settings that its containers get.

use std::{iter, path::Path, rc::Rc};

use base64::{Engine, engine::general_purpose::STANDARD};
use charrette_proto::diagram::v1::{Evidence, Kind};

use super::{
    object::{Index, Object},
    selector::Labels,
};
use crate::{
    config,
    context::{Context, Result},
    deployment::{Setting, Workload},
    names,
    variables::{Syntax, Variables},
    yaml::Node,
};

/// Words in the name of a container that serves the one beside it.
const SIDECAR_WORDS: [&str; 6] = ["sidecar", "proxy", "exporter", "envoy", "agent", "reloader"];

/// Where in an object of this kind its pod is described.
pub fn template_path(kind: &str) -> Option<&'static [&'static str]> {
    match kind {
        "Deployment"
        | "StatefulSet"
        | "DaemonSet"
        | "ReplicaSet"
        | "ReplicationController"
        | "Job"
        | "Rollout"
        | "DeploymentConfig"
        | "Service" => Some(&["spec", "template"]),
        "CronJob" => Some(&["spec", "jobTemplate", "spec", "template"]),
        "Pod" => Some(&[]),
        _ => None,
    }
}

fn template(object: &Object) -> Option<&Node> {
    let path = template_path(object.kind())?;
    let template = path.iter().try_fold(&object.node, |node, key| node.get(key))?;
    let annotations = object.node.at("metadata.annotations");
    let hook = annotations.and_then(|it| it.get("helm.sh/hook")).map_or("", Node::text);
    // A listing of a cluster also has the pods and replica sets that its workloads made.
    let is_made = object.node.at("metadata.ownerReferences").is_some()
        && matches!(object.kind(), "Pod" | "ReplicaSet" | "Job");
    // With no image, it is a patch.
    let runs = template.items_at("spec.containers").iter().any(|it| it.get("image").is_some());
    (runs && !is_made && !hook.starts_with("test")).then_some(template)
}

pub fn is_workload(object: &Object) -> bool {
    template(object).is_some()
}

/// The workload and its pods' labels, if the object is one.
pub fn read<'a>(
    object: &'a Object,
    index: &Index<'a>,
    cx: &mut Context,
) -> Result<Option<(Workload, &'a Labels)>> {
    let Some(template) = template(object) else { return Ok(None) };
    let mut workload = object.workload();
    if matches!(object.kind(), "Job" | "CronJob") {
        workload.kind = Kind::Job;
    }
    if let Some(count) = object.node.at("spec.replicas").filter(|it| it.as_text().is_some()) {
        workload.set_replicas(count.text(), &count.place, cx);
    }
    let containers = template.items_at("spec.containers");
    let is_main = |container: &&Node| {
        let name = container.text_at("name");
        object.is_named(name) || !names::words(name).iter().any(|it| SIDECAR_WORDS.contains(&&**it))
    };
    let main = containers.iter().find(is_main).or(containers.first());
    let image = main.map_or("", |it| it.text_at("image"));
    workload.set_image(image, image);

    let mut reader = Reader { object, index, workload, cx };
    let mut environment = Variables::default();
    for container in containers.iter().rev() {
        environment = reader.container(container, Evidence::Direct)?;
    }
    // These mostly wait for something, which the workload itself may never call.
    for container in template.items_at("spec.initContainers") {
        reader.container(container, Evidence::Weak)?;
    }
    for volume in template.items_at("spec.volumes") {
        reader.volume(volume, template, &environment)?;
    }
    Ok(Some((reader.workload, template.entries_at("metadata.labels"))))
}

/// Whether a key becomes a file that a container sees. An empty sub-path is the whole volume.
fn is_mounted(key: &str, items: &[Node], sub_paths: &[&str]) -> bool {
    let is_seen = |path: &str| {
        sub_paths.is_empty() || sub_paths.iter().any(|it| Path::new(path).starts_with(it))
    };
    let mut listed = items.iter().filter(|it| it.text_at("key") == key);
    if items.is_empty() { is_seen(key) } else { listed.any(|it| is_seen(it.text_at("path"))) }
}

struct Reader<'a, 'b, 'files> {
    object: &'a Object,
    index: &'b Index<'a>,
    workload: Workload,
    cx: &'b mut Context<'files>,
}

impl<'a> Reader<'a, '_, '_> {
    /// Adds a container's variables and command line, and returns the variables.
    fn container(&mut self, container: &'a Node, evidence: Evidence) -> Result<Variables> {
        let mut environment = Variables::default();
        for source in container.items_at("envFrom") {
            for (kind, path) in [("ConfigMap", "configMapRef.name"), ("Secret", "secretRef.name")] {
                for setting in self.data(kind, source.text_at(path), None)? {
                    let name = format!("{}{}", source.text_at("prefix"), setting.name).into();
                    environment.insert(Setting { name, ..setting }, self.cx)?;
                }
            }
        }
        for variable in container.items_at("env") {
            let mut value: Rc<str> =
                environment.expand(variable.text_at("value"), Syntax::Kubernetes, self.cx)?.into();
            for (kind, key) in [("ConfigMap", "configMapKeyRef"), ("Secret", "secretKeyRef")] {
                if let Some(from) = variable.get("valueFrom").and_then(|it| it.get(key)) {
                    let found = self.data(kind, from.text_at("name"), Some(from.text_at("key")))?;
                    value = found.into_iter().next_back().map_or(value, |it| it.value);
                }
            }
            let setting = Setting::new(variable.text_at("name"), value, &variable.place);
            environment.insert(setting, self.cx)?;
        }
        for setting in environment.iter() {
            self.workload.set(Setting { evidence, ..setting.clone() }, self.cx)?;
        }

        let words: Vec<_> =
            ["command", "args"].iter().flat_map(|it| container.items_at(it)).collect();
        if let Some(last) = container.get("args").or(container.get("command")) {
            let line = words.iter().map(|word| word.text()).collect::<Vec<_>>().join(" ");
            let line = environment.expand(&line, Syntax::Kubernetes, self.cx)?;
            let line = environment.expand(&line, Syntax::Shell, self.cx)?;
            self.workload
                .set(Setting { evidence, ..Setting::new("", line, &last.place) }, self.cx)?;
        }
        Ok(environment)
    }

    fn volume(&mut self, volume: &'a Node, pod: &Node, environment: &Variables) -> Result<()> {
        let containers =
            ["spec.containers", "spec.initContainers"].iter().flat_map(|it| pod.items_at(it));
        let mut sub_paths = Vec::new();
        for container in containers {
            let mounts = container.items_at("volumeMounts");
            self.cx.spend(1 + mounts.len())?;
            let own = mounts.iter().filter(|it| it.text_at("name") == volume.text_at("name"));
            sub_paths.extend(own.map(|it| it.text_at("subPath")));
        }
        for source in iter::once(volume).chain(volume.items_at("projected.sources")) {
            for (kind, key) in [("ConfigMap", "configMap"), ("Secret", "secret")] {
                let Some(source) = source.get(key) else { continue };
                let name = source.get("secretName").or(source.get("name")).map_or("", Node::text);
                let items = source.items_at("items");
                for setting in self.data(kind, name, None)? {
                    self.cx.spend((1 + items.len()) * (1 + sub_paths.len()))?;
                    if is_mounted(&setting.name, items, &sub_paths) {
                        self.file(setting, environment)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn file(&mut self, file: Setting, environment: &Variables) -> Result<()> {
        if file.value.contains('\n') {
            config::add(
                &file.name,
                &file.value,
                &file.place,
                environment,
                &mut self.workload,
                self.cx,
            )
        } else {
            self.workload.set(file, self.cx)
        }
    }

    /// The entries of a ConfigMap or Secret, or only the one with this key.
    fn data(&mut self, kind: &'a str, name: &'a str, key: Option<&str>) -> Result<Vec<Setting>> {
        let mut settings = Vec::new();
        let Some(source) = self.index.find((kind, name), self.object, self.cx)? else {
            return Ok(settings);
        };
        for (field, is_encoded) in [("data", kind == "Secret"), ("stringData", false)] {
            let entries = source.node.entries_at(field);
            self.cx.spend(entries.len())?;
            for (name, node) in
                entries.iter().filter(|(name, _)| key.is_none_or(|key| key == &**name))
            {
                let Some(mut value) = node.as_text().cloned() else { continue };
                self.cx.spend(value.len())?;
                if is_encoded {
                    let bytes = STANDARD.decode(value.trim()).unwrap_or_default();
                    value = String::from_utf8(bytes).unwrap_or_default().into();
                }
                settings.push(Setting::new(name.clone(), value, &node.place));
            }
        }
        Ok(settings)
    }
}
