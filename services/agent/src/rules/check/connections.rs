//! Checks the connections that a plan adds.

use charrette_diagram::{
    change::joined_label,
    graph::{is_async, leads, touches},
    limits::MAX_LABEL_CHARS,
    quote,
};
use charrette_proto::{design::v1::Connection, diagram::v1::Delivery};
use itertools::Itertools;

use super::{
    Problem,
    validation::{ComponentIndex, Validation},
};
use crate::{designer::draft, limits::chars, text::clip};

/// A connection whose ends are known.
struct Link {
    from: ComponentIndex,
    to: ComponentIndex,
    label: String,
    delivery: Delivery,
}

impl Validation<'_> {
    pub fn add_connections(&mut self, connections: &[draft::Connection]) {
        // A later connection may add to an earlier one's label, so none is drawn until all are read.
        let mut links = Vec::new();
        for connection in connections {
            if let Err(problem) = self.gather(connection, &mut links) {
                self.problems.push(problem);
            }
        }
        for Link { from, to, label, delivery } in links {
            if let Err(problem) = self.link(from, to, label, delivery) {
                self.problems.push(problem);
            }
        }
    }

    /// Adds a connection to `links`, or its label to the one there with its ends and delivery.
    fn gather(&mut self, draft: &draft::Connection, links: &mut Vec<Link>) -> Result<(), Problem> {
        let (from, to) = self.ends(draft)?;
        let (label, delivery) = (self.label(&draft.label), Delivery::from(draft.delivery));
        let (source, target) = (self.node_id(from), self.node_id(to));
        let drawn = self.drawing.edges().filter(|edge| leads(edge, source, target));
        let planned = links.iter().filter(|it| (it.from, it.to) == (from, to));
        let parallel = (drawn.map(|edge| (&edge.label, is_async(edge))))
            .chain(planned.map(|it| (&it.label, it.delivery == Delivery::Async)))
            .collect_vec();
        // Sync is the default, so alone it does not make another link.
        let wants_async = delivery == Delivery::Async;
        let is_said = parallel.iter().any(|&(other, is_async)| {
            (is_async || !wants_async) && joined_label(other, &label).is_none()
        });
        let has_twin = parallel.iter().any(|&(_, is_async)| is_async == wants_async);
        if !is_said && !has_twin {
            links.push(Link { from, to, label, delivery });
            return Ok(());
        }

        let twin =
            links.iter_mut().find(|it| (it.from, it.to, it.delivery) == (from, to, delivery));
        let (from, to) = (self.name(from), self.name(to));
        if is_said {
            return Err(Problem::RepeatedLink { from, to });
        }
        if let Some(twin) = twin
            && let Some(joined) = joined_label(&twin.label, &label)
            && joined.chars().count() <= MAX_LABEL_CHARS
        {
            let label = quote(&joined);
            self.notes
                .push(format!("Two connections from {from} to {to} are drawn as one: {label}."));
            twin.label = joined;
            return Ok(());
        }
        Err(Problem::SecondLabel { from, to, label })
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
        if self.is_removed(from) || self.is_removed(to) {
            Err(Problem::RemovedEnd { from: self.name(from), to: self.name(to) })
        } else if from == to {
            Err(Problem::SelfLoop { name: self.name(from) })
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
