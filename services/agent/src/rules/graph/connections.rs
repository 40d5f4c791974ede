//! Checks the connections that a plan adds.

use charrette_proto::{design::v1::Connection, diagram::v1::Delivery};
use itertools::Itertools;

use super::{
    Problem,
    working::{Link, Part, Working},
};
use crate::{designer::draft, limits::chars, text::clip};

impl Working<'_> {
    pub fn add_connections(&mut self, connections: &[draft::Connection], limit: usize) {
        let mut gaining = Vec::new();
        for connection in connections {
            match self.ends(connection) {
                Ok((from, to)) => {
                    self.links.push(Link { from: Some(from), to: Some(to), two_way: false });
                    self.connections.push(Connection {
                        from: Some(self.end(from)),
                        to: Some(self.end(to)),
                        label: self.label(&connection.label),
                        delivery: Delivery::from(connection.delivery).into(),
                    });
                    gaining.extend([from, to]);
                }
                Err(problem) => self.problems.push(problem),
            }
        }
        self.flag_overloaded(gaining, limit);
        self.flag_unconnected();
    }

    fn ends(&self, connection: &draft::Connection) -> Result<(Part, Part), Problem> {
        let resolve = |end: &str| {
            self.resolve(end).ok_or_else(|| Problem::UnknownEnd {
                from: self.describe(&connection.from),
                to: self.describe(&connection.to),
                unknown: clip(end, chars::LABEL),
            })
        };
        let (from, to) = (resolve(&connection.from)?, resolve(&connection.to)?);
        if self.is_removed(from) || self.is_removed(to) {
            Err(Problem::RemovedEnd { from: self.name(from), to: self.name(to) })
        } else if from == to {
            Err(Problem::SelfLoop { name: self.name(from) })
        } else if self.links.iter().any(|link| link.leads(from, to)) {
            Err(Problem::RepeatedLink { from: self.name(from), to: self.name(to) })
        } else {
            Ok((from, to))
        }
    }

    /// A hub that people drew is theirs: only a component that gains a connection is flagged.
    fn flag_overloaded(&mut self, gaining: Vec<Part>, limit: usize) {
        for part in gaining.into_iter().unique() {
            let count = self.links.iter().filter(|link| link.touches(part)).count();
            if count > limit {
                let name = self.name(part);
                self.problems.push(Problem::TooManyConnections { name, count, limit });
            }
        }
    }

    fn flag_unconnected(&mut self) {
        let remaining = self.room.components.len() - self.removed.len() - self.merged.len();
        if remaining + self.components.len() == 1 {
            return;
        }
        for (index, component) in self.components.iter().enumerate() {
            if !self.links.iter().any(|link| link.touches(Part::New(index))) {
                self.problems.push(Problem::Unconnected { name: component.name.clone() });
            }
        }
    }
}
