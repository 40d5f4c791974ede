//! What a Kustomization generates, and how it changes its resources.

use super::Builder;
use crate::{
    context::{ITEM_BYTES, Result},
    files::File,
    kubernetes::{object::Object, patch, workload::template_path},
    system::Place,
    variables::Variables,
    yaml::{self, Duplicates, Entries, Node, Value},
};

impl Builder<'_, '_> {
    pub(super) fn generate(
        &mut self,
        kustomization: &Node,
        objects: &mut Vec<Object>,
    ) -> Result<()> {
        for (list, kind, field) in [
            ("configMapGenerator", "ConfigMap", "data"),
            ("secretGenerator", "Secret", "stringData"),
        ] {
            for generator in kustomization.items_at(list) {
                let data = generator.with(self.data(generator)?);
                let node = generator.with(Entries::from([
                    ("kind".into(), generator.with(kind)),
                    ("metadata".into(), generator.clone()),
                    (field.into(), data.clone()),
                ]));
                let Some(new) = Object::new(&node) else { continue };
                self.cx.spend(objects.len())?;
                let earlier =
                    objects.iter_mut().find(|it| it.kind() == kind && it.is_named(&new.name));
                match (earlier, generator.text_at("behavior")) {
                    (Some(earlier), "merge") => self.merge(earlier, &patch::at(&[field], &data))?,
                    (Some(earlier), "replace") => earlier.node = node,
                    _ => objects.push(new),
                }
            }
        }
        Ok(())
    }

    fn data(&mut self, generator: &Node) -> Result<Entries> {
        let mut data = Entries::new();
        let text = |text: &str, place: &Place| Node {
            value: text.into(),
            place: place.clone(),
            ..Node::default()
        };
        for entry in generator.items_at("envs").iter().chain(generator.get("env")) {
            let mut variables = Variables::default();
            if let Some(file) = self.file(entry.text(), &entry.place) {
                variables.read(file, &Variables::default(), self.cx)?;
            }
            data.extend(variables.iter().map(|it| (it.name.clone(), text(&it.value, &it.place))));
        }
        for literal in generator.items_at("literals") {
            if let Some((name, value)) = literal.text().split_once('=') {
                data.insert(name.into(), literal.with(value.trim_matches(['"', '\''])));
            }
        }
        for entry in generator.items_at("files") {
            let (key, path) = entry.text().split_once('=').unwrap_or(("", entry.text()));
            // A walk keeps only files of the types that name hosts, so others are not missed.
            let Some(file) = self.cx.files.find(crate::parent(&entry.place.file), path) else {
                continue;
            };
            self.used.insert(file.path);
            let key = if key.is_empty() { file.name() } else { key };
            data.insert(key.into(), text(&self.cx.text(file)?, &Place::new(file.path, 0)));
        }
        Ok(data)
    }

    pub(super) fn change(&mut self, kustomization: &Node, objects: &mut Vec<Object>) -> Result<()> {
        for list in ["patchesStrategicMerge", "patches", "patchesJson6902"] {
            for entry in kustomization.items_at(list) {
                for patch in self.patches(entry)? {
                    self.apply(&patch, entry.get("target"), objects)?;
                }
            }
        }
        let [namespace, prefix, suffix] =
            ["namespace", "namePrefix", "nameSuffix"].map(|key| kustomization.text_at(key));
        let (counts, images) =
            (kustomization.items_at("replicas"), kustomization.items_at("images"));
        for object in objects {
            let names = namespace.len() + prefix.len() + object.name.len() + suffix.len();
            self.cx.spend(ITEM_BYTES + names + 8 * counts.len())?;
            if let Some(count) = counts.iter().find(|it| object.is_named(it.text_at("name")))
                && let Some(count) = count.get("count")
            {
                self.merge(object, &patch::at(&["spec", "replicas"], count))?;
            }
            self.label(kustomization, object)?;
            self.rename_images(images, object)?;
            object.name = format!("{prefix}{}{suffix}", object.name).into();
            if !namespace.is_empty() {
                object.namespace = namespace.into();
            }
        }
        Ok(())
    }

    /// The documents of a patch, which is in a file or written in place.
    fn patches(&mut self, entry: &Node) -> Result<Vec<Node>> {
        let source = entry.get("patch").or(entry.get("path")).unwrap_or(entry);
        if entry.get("patch").is_none() && !source.text().contains('\n') {
            let Some(file) = self.file(source.text(), &source.place) else { return Ok(Vec::new()) };
            return yaml::documents(file, Duplicates::LastWins, |_| true, self.cx);
        }
        // Blank lines give the patch the line numbers that it has in its file.
        let text = "\n".repeat(source.place.line as usize) + source.text();
        let file = File { path: &source.place.file, content: text.as_bytes() };
        yaml::documents(file, Duplicates::LastWins, |_| true, self.cx)
    }

    fn apply(
        &mut self,
        patch: &Node,
        target: Option<&Node>,
        objects: &mut Vec<Object>,
    ) -> Result<()> {
        let (kind, name, labels) = match target {
            Some(it) => (it.text_at("kind"), it.text_at("name"), it.text_at("labelSelector")),
            None => (patch.text_at("kind"), patch.text_at("metadata.name"), ""),
        };
        self.cx.spend(objects.len() * (8 + name.len() + labels.len()))?;
        let is_target = |object: &Object| {
            let has = |(key, value): (&str, &str)| {
                let own = object.node.at("metadata.labels").and_then(|it| it.get(key.trim()));
                own.is_some_and(|own| own.text() == value.trim())
            };
            let start = name.strip_suffix(".*");
            (kind.is_empty() || kind == object.kind())
                && (name.is_empty()
                    || object.is_named(name)
                    || start.is_some_and(|it| object.name.starts_with(it)))
                && labels.split_terminator(',').all(|label| label.split_once('=').is_some_and(has))
        };
        if patch.text_at("$patch") == "delete" {
            objects.retain(|object| !is_target(object));
            return Ok(());
        }
        for object in objects.iter_mut().filter(|object| is_target(object)) {
            match &patch.value {
                Value::List(operations) => {
                    for operation in operations.iter() {
                        self.cx.spend((object.node.bytes() + operation.bytes()) / 4)?;
                        if let Some(changed) = patch::operate(&object.node, operation) {
                            object.node = changed;
                        }
                    }
                }
                Value::Map(_) => self.merge(object, patch)?,
                Value::Null | Value::Text(_) => {}
            }
        }
        Ok(())
    }

    /// A Service may have no selector but the labels that its Kustomization gives.
    fn label(&mut self, kustomization: &Node, object: &mut Object) -> Result<()> {
        let path = match (object.kind(), template_path(object.kind())) {
            ("Service", _) => vec!["spec", "selector"],
            (_, Some(template)) => [template, &["metadata", "labels"]].concat(),
            (_, None) => return Ok(()),
        };
        let lists = kustomization.items_at("labels");
        self.cx.spend(8 * lists.len())?;
        let is_for_pods = object.kind() != "Service";
        let applies = |list: &&Node| {
            list.text_at("includeSelectors") == "true"
                || is_for_pods && list.text_at("includeTemplates") == "true"
        };
        let pairs = lists.iter().filter(applies).filter_map(|list| list.get("pairs"));
        for labels in pairs.chain(kustomization.get("commonLabels")) {
            self.merge(object, &patch::at(&path, labels))?;
        }
        Ok(())
    }

    fn rename_images(&mut self, images: &[Node], object: &mut Object) -> Result<()> {
        let Some(template) = template_path(object.kind()) else { return Ok(()) };
        let path = [template, &["spec", "containers"]].concat();
        let Some(list) = object.node.at(&path.join(".")).cloned() else { return Ok(()) };
        for container in list.items() {
            self.cx.spend(8 * images.len())?;
            let image = container.text_at("image");
            let (name, tag) =
                image.rsplit_once(':').filter(|(_, tag)| !tag.contains('/')).unwrap_or((image, ""));
            let Some(new) = images.iter().find(|it| it.text_at("name") == name) else { continue };
            let [name, tag] = [("newName", name), ("newTag", tag)]
                .map(|(key, old)| new.get(key).map_or(old, Node::text));
            let image = container.with(format!("{name}:{tag}").trim_end_matches(':'));
            let changed = patch::merge(container, &patch::at(&["image"], &image));
            self.merge(object, &patch::at(&path, &list.with(vec![changed])))?;
        }
        Ok(())
    }

    fn merge(&mut self, object: &mut Object, patch: &Node) -> Result<()> {
        // Most of the object is shared with its earlier form, and not copied.
        self.cx.spend(object.node.bytes() / 4 + patch.bytes())?;
        object.node = patch::merge(&object.node, patch);
        Ok(())
    }
}
