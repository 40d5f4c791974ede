//! Joins a consumer to the events that it is said to consume.

use charrette_designer::{
    draft::{Delivery, Role},
    text::clip,
};

use super::{Composer, quoted};
use crate::{
    ids,
    instruction::without_article,
    library::{PartType, part_type},
    sketch::Id,
    words::{stems, title_case, words},
};

impl Composer {
    /// Feeds a consumer from the bus that the source publishes to, or from a new topic.
    pub(super) fn subscribe(&mut self, consumer: Id, phrase: &str) {
        let named = phrase.rsplit_once(" from ").map_or(phrase, |(_, source)| source);
        let words = words(named);
        let topic: Vec<_> = words
            .iter()
            .filter(|it| !it.is_any(&["the", "events", "event", "messages", "new"]))
            .collect();
        let is_source = |id: &Id| {
            let subject = stems(self.sketch.subject(*id));
            *id != consumer && topic.iter().any(|word| subject.contains(&word.stem))
        };
        let role = |id: Id| self.sketch.nodes[id].part_type.role();
        let by_role = |wanted| self.sketch.ids().filter(is_source).find(|&id| role(id) == wanted);
        let source = (self.find(named).first().filter(|id| *id != consumer))
            .or_else(|| by_role(Role::Messaging))
            .or_else(|| by_role(Role::Compute));
        let label = match source.filter(|&id| role(id) != Role::Messaging) {
            Some(id) => format!("{} events", self.sketch.subject(id).to_lowercase()),
            None if words.last().is_some_and(|word| word.lower == "events") => {
                clip(without_article(named), 40)
            }
            None => "events".to_owned(),
        };
        let bus = match source {
            Some(id) if role(id) == Role::Messaging => Some(id),
            Some(id) => Some(self.bus_of(id, &label)),
            None => {
                if !topic.is_empty() {
                    self.notes.push(format!(
                        "I found no source of {}, so I used the event bus.",
                        quoted(phrase)
                    ));
                }
                self.sketch.anchor(part_type(ids::BUS), &[consumer], &[])
            }
        };
        if let Some(bus) = bus {
            self.sketch.link(bus, consumer, &label, Delivery::Async);
            let bus = self.sketch.name(bus).to_owned();
            let node = &mut self.sketch.nodes[consumer];
            if !node.on_canvas && node.part_type.role() == Role::Compute {
                node.component.responsibility = format!("Consumes {label} from {bus}");
            }
        }
    }

    /// Gives a consumer to each planned bus or stream that has none.
    pub(super) fn consume_loose_events(&mut self) {
        let is_loose = |id: &Id| {
            [ids::BUS, ids::STREAM].contains(&self.sketch.nodes[*id].part_type.id())
                && self.sketch.links_from(*id).next().is_none()
        };
        for bus in self.sketch.planned().filter(is_loose).collect::<Vec<_>>() {
            self.if_it_fits("Event Worker", |this| {
                let does = "Does the work that follows each event, outside the request";
                let worker = this.sketch.add("Event Worker", part_type(ids::WORKER), Some(does));
                this.sketch.nodes[worker].component.group =
                    this.sketch.nodes[bus].component.group.clone();
                this.sketch.link(bus, worker, "delivers", Delivery::Async);
            });
        }
    }

    /// Puts a new stream or queue between two stages that hand work on, such as two collectors.
    pub(super) fn buffer_stages(&mut self, buffer: &'static PartType) -> Option<Id> {
        let sketch = &mut self.sketch;
        let stages = sketch.links.iter().find(|link| {
            let (from, to) = (sketch.nodes[link.from].part_type, sketch.nodes[link.to].part_type);
            !link.on_canvas
                && link.delivery == Delivery::Async
                && from == to
                && from.role() == Role::Compute
        });
        let link = stages.filter(|_| [ids::STREAM, ids::QUEUE].contains(&buffer.id()))?.clone();
        let id = sketch.add(&buffer.name, buffer, None);
        sketch.disconnect(link.from, link.to);
        sketch.reroute(link.from, id, link.to);
        sketch.link(link.from, id, &link.label, Delivery::Async);
        sketch.link(id, link.to, "delivers", Delivery::Async);
        Some(id)
    }

    fn bus_of(&mut self, producer: Id, label: &str) -> Id {
        let broadcasts = |part_type: &PartType| {
            part_type.role() == Role::Messaging && part_type.id() != ids::QUEUE
        };
        let bus = (self.sketch.links_from(producer).map(|link| link.to))
            .find(|&id| broadcasts(self.sketch.nodes[id].part_type));
        bus.unwrap_or_else(|| {
            let topic = self.sketch.add(&title_case(label), part_type(ids::BUS), None);
            self.sketch.link(producer, topic, "publishes", Delivery::Async);
            topic
        })
    }
}
