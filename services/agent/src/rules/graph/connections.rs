//! Checks the connections that a plan adds.

use charrette_diagram::graph::{leads, touches};
use charrette_proto::{design::v1::Connection, diagram::v1::Delivery};
use itertools::Itertools;

use super::{
    Problem,
    validation::{ComponentIndex, Validation},
};
use crate::{designer::draft, limits::chars, text::clip};

impl Validation<'_> {
    pub fn add_connections(&mut self, connections: &[draft::Connection], limit: usize) {
        let mut gaining = Vec::new();
        for connection in connections {
            match self.add_connection(connection) {
                Ok(ends) => gaining.extend(ends),
                Err(problem) => self.problems.push(problem),
            }
        }
        self.flag_overloaded(gaining, limit);
        self.flag_unconnected();
    }

    /// Accepts a connection and returns its ends.
    fn add_connection(
        &mut self,
        draft: &draft::Connection,
    ) -> Result<[ComponentIndex; 2], Problem> {
        let (from, to) = self.ends(draft)?;
        let connection = Connection {
            from: Some(self.end(from)),
            to: Some(self.end(to)),
            label: self.label(&draft.label),
            delivery: Delivery::from(draft.delivery).into(),
        };
        self.drawing.add_connection(&connection).map_err(|cause| Problem::NotDrawable {
            what: format!("The connection from {} to {}", self.name(from), self.name(to)),
            cause,
        })?;
        self.connections.push(connection);
        Ok([from, to])
    }

    fn ends(
        &self,
        connection: &draft::Connection,
    ) -> Result<(ComponentIndex, ComponentIndex), Problem> {
        let resolve = |end: &str| {
            self.resolve(end).ok_or_else(|| Problem::UnknownEnd {
                from: self.describe(&connection.from),
                to: self.describe(&connection.to),
                unknown: clip(end, chars::LABEL),
            })
        };
        let (from, to) = (resolve(&connection.from)?, resolve(&connection.to)?);
        let (source, target) = (self.node_id(from), self.node_id(to));
        if self.is_removed(from) || self.is_removed(to) {
            Err(Problem::RemovedEnd { from: self.name(from), to: self.name(to) })
        } else if from == to {
            Err(Problem::SelfLoop { name: self.name(from) })
        } else if self.drawing.edges().any(|edge| leads(edge, source, target)) {
            Err(Problem::RepeatedLink { from: self.name(from), to: self.name(to) })
        } else {
            Ok((from, to))
        }
    }

    fn connection_count(&self, index: ComponentIndex) -> usize {
        let id = self.node_id(index);
        self.drawing.edges().filter(|edge| touches(edge, id)).count()
    }

    /// Only a component that gains a connection is flagged, so an existing hub is left alone.
    fn flag_overloaded(&mut self, gaining: Vec<ComponentIndex>, limit: usize) {
        for index in gaining.into_iter().unique() {
            let count = self.connection_count(index);
            if count > limit {
                let name = self.name(index);
                self.problems.push(Problem::TooManyConnections { name, count, limit });
            }
        }
    }

    fn flag_unconnected(&mut self) {
        if self.component_count() == 1 {
            return;
        }
        for (index, component) in self.components.iter().enumerate() {
            if self.connection_count(ComponentIndex::New(index)) == 0 {
                self.problems.push(Problem::Unconnected { name: component.name.clone() });
            }
        }
    }
}
