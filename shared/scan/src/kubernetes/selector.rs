//! Finding workloads by the labels of their pods.

use std::{collections::HashMap, rc::Rc};

use super::object::Object;
use crate::{
    context::{Context, Result},
    yaml::Node,
};

pub type Labels = [(Rc<str>, Node)];

pub struct Pod<'a> {
    /// Its index in the deployment.
    pub workload: usize,
    pub object: &'a Object,
    labels: HashMap<&'a str, &'a str>,
}

#[derive(Default)]
pub struct Pods<'a> {
    all: Vec<Pod<'a>>,
    by_label: HashMap<(&'a str, &'a str), Vec<usize>>,
}

impl<'a> Pods<'a> {
    pub fn add(&mut self, workload: usize, object: &'a Object, labels: &'a Labels) {
        let labels: HashMap<_, _> =
            labels.iter().map(|(key, value)| (&**key, value.text())).collect();
        for (key, value) in &labels {
            self.by_label.entry((key, value)).or_default().push(self.all.len());
        }
        self.all.push(Pod { workload, object, labels });
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// The pods of any namespace that have all the labels and meet all the `matchExpressions`.
    pub fn matching(
        &self,
        labels: &'a Labels,
        expressions: &[Node],
        cx: &mut Context,
    ) -> Result<Vec<&Pod<'a>>> {
        let having = |(key, value): &'a (Rc<str>, Node)| {
            self.by_label.get(&(&**key, value.text())).map_or(&[][..], Vec::as_slice)
        };
        let mut pods: Vec<_> = match labels.iter().map(having).min_by_key(|pods| pods.len()) {
            Some(fewest) => fewest.iter().filter_map(|&index| self.all.get(index)).collect(),
            None => self.all.iter().collect(),
        };
        let values: usize = expressions.iter().map(|it| 1 + it.items_at("values").len()).sum();
        cx.spend(16 * pods.len() * (1 + labels.len() + values))?;
        pods.retain(|pod| {
            labels.iter().all(|(key, value)| pod.labels.get(&**key) == Some(&value.text()))
                && expressions.iter().all(|expression| pod.meets(expression))
        });
        Ok(pods)
    }
}

impl Pod<'_> {
    fn meets(&self, expression: &Node) -> bool {
        let value = self.labels.get(expression.text_at("key"));
        let is_listed = expression.items_at("values").iter().any(|it| Some(&it.text()) == value);
        match expression.text_at("operator") {
            "In" => is_listed,
            "NotIn" => !is_listed,
            "Exists" => value.is_some(),
            _ => value.is_none(),
        }
    }
}
