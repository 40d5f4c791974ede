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
    pub fn add_connections(&mut self, connections: &[draft::Connection]) {
        for connection in connections {
            if let Err(problem) = self.add_connection(connection) {
                self.problems.push(problem);
            }
        }
    }

    fn add_connection(&mut self, draft: &draft::Connection) -> Result<(), Problem> {
        let (from, to) = self.ends(draft)?;
        let label = self.label(&draft.label);
        self.link(from, to, label, draft.delivery.into())
    }

    /// Adds a connection to the plan and to its drawing.
    pub fn link(
        &mut self,
        from: ComponentIndex,
        to: ComponentIndex,
        label: String,
        delivery: Delivery,
    ) -> Result<(), Problem> {
        let connection = Connection {
            from: Some(self.end(from)),
            to: Some(self.end(to)),
            label,
            delivery: delivery.into(),
        };
        self.drawing.add_connection(&connection).map_err(|cause| Problem::NotDrawable {
            what: format!("The connection from {} to {}", self.name(from), self.name(to)),
            cause,
        })?;
        self.plan.connections.push(connection);
        self.linked.extend([from, to]);
        Ok(())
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

    /// Only a component that gains a connection is flagged, so an existing hub is left alone.
    pub fn flag_overloaded(&mut self, limit: usize) {
        for &index in self.linked.iter().unique() {
            let id = self.node_id(index);
            let count = self.drawing.edges().filter(|edge| touches(edge, id)).count();
            if count > limit {
                let name = self.name(index);
                self.problems.push(Problem::TooManyConnections { name, count, limit });
            }
        }
    }
}
