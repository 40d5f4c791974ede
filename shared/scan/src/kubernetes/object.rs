//! The objects in a manifest.

use std::{collections::HashMap, rc::Rc};

use crate::{
    context::{Context, Result},
    deployment::{Deployment, Workload},
    files::{File, parent},
    yaml::{self, Duplicates, Node},
};

/// Large, common, and no part of the picture.
const UNUSED_KINDS: [&str; 5] =
    ["CustomResourceDefinition", "ClusterRole", "Role", "PrometheusRule", "GrafanaDashboard"];

#[derive(Clone)]
pub struct Object {
    pub node: Node,
    kind: Rc<str>,
    pub name: Rc<str>,
    /// The name in its own file, which a Kustomization may add to. References use either.
    pub base_name: Rc<str>,
    /// Empty if it is chosen when the object is applied.
    pub namespace: Rc<str>,
}

/// A file's objects, with those inside a `List`.
pub fn read(file: File, cx: &mut Context) -> Result<Vec<Object>> {
    let is_used = |node: &Node| {
        let kind = node.text_at("kind");
        !kind.is_empty() && !UNUSED_KINDS.contains(&kind)
    };
    let documents = yaml::documents(file, Duplicates::LastWins, is_used, cx)?;
    let nodes = documents.iter().flat_map(|node| node.get("items").unwrap_or(node).items());
    Ok(nodes.filter_map(Object::new).collect())
}

impl Object {
    pub fn new(node: &Node) -> Option<Self> {
        let name = node.at("metadata.name").or(node.at("metadata.generateName"))?.as_text()?;
        (!name.is_empty()).then_some(())?;
        Some(Self {
            node: node.clone(),
            kind: node.get("kind")?.as_text()?.clone(),
            name: name.clone(),
            base_name: name.clone(),
            namespace: node.text_at("metadata.namespace").into(),
        })
    }

    pub fn kind(&self) -> &str {
        &self.kind
    }

    pub fn is_named(&self, name: &str) -> bool {
        *self.name == *name || *self.base_name == *name
    }

    /// An object with no namespace may be applied to any.
    pub fn is_in(&self, namespace: &str) -> bool {
        self.namespace.is_empty() || namespace.is_empty() || *self.namespace == *namespace
    }

    /// How much of their folders' paths two objects share.
    fn nearness(&self, other: &Self) -> usize {
        let [own, other] = [self, other].map(|it| parent(&it.node.place.file).split('/'));
        own.zip(other).take_while(|(own, other)| own == other).count()
    }

    /// A workload with this object's names and place.
    pub fn workload(&self) -> Workload {
        Workload {
            name: self.name.to_string(),
            base_name: self.base_name.to_string(),
            namespace: self.namespace.to_string(),
            place: self.node.place.clone(),
            ..Workload::default()
        }
    }

    pub fn add_hosts(&self, workloads: &[usize], deployment: &mut Deployment) {
        deployment.add_host(&self.name, &self.namespace, workloads.to_vec());
        if self.base_name != self.name {
            deployment.add_host(&self.base_name, &self.namespace, workloads.to_vec());
        }
    }
}

/// Objects by kind and name.
pub struct Index<'a>(HashMap<(&'a str, &'a str), Vec<&'a Object>>);

impl<'a> Index<'a> {
    pub fn of(objects: &'a [Object]) -> Self {
        let mut index = HashMap::<_, Vec<_>>::new();
        for object in objects {
            for name in [&object.name, &object.base_name] {
                index.entry((object.kind(), &**name)).or_default().push(object);
            }
        }
        Self(index)
    }

    /// The object that `user` refers to. Of several, the one in the nearest folder.
    pub fn find(
        &self,
        (kind, name): (&'a str, &'a str),
        user: &Object,
        cx: &mut Context,
    ) -> Result<Option<&'a Object>> {
        let named = self.0.get(&(kind, name)).map_or(&[][..], Vec::as_slice);
        cx.spend(8 * named.len())?;
        let visible = named.iter().rev().filter(|it| it.is_in(&user.namespace));
        let found = visible.max_by_key(|it| it.nearness(user)).copied();
        cx.spend(found.map_or(0, |it| it.node.entries().len() + it.node.entries_at("data").len()))?;
        Ok(found)
    }
}
