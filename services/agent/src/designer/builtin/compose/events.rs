//! Joins a consumer to the events that it is said to consume.

use super::{Composer, quoted};
use crate::designer::{
    builtin::{
        catalogue::{Kind, kind},
        instruction::without_article,
        sketch::Id,
        words::{shortened, stems, title_case, words},
    },
    draft::{Delivery, Role},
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
        let role = |id: Id| self.sketch.nodes[id].kind.role;
        let by_role = |wanted| self.sketch.ids().filter(is_source).find(|&id| role(id) == wanted);
        let source = (self.find(named).first().filter(|id| *id != consumer))
            .or_else(|| by_role(Role::Messaging))
            .or_else(|| by_role(Role::Compute));
        let label = match source.filter(|&id| role(id) != Role::Messaging) {
            Some(id) => format!("{} events", self.sketch.subject(id).to_lowercase()),
            None if words.last().is_some_and(|word| word.lower == "events") => {
                shortened(without_article(named), 40)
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
                self.sketch.anchor(kind("bus"), &[consumer], &[])
            }
        };
        if let Some(bus) = bus {
            self.sketch.link(bus, consumer, &label, Delivery::Async);
            let bus = self.sketch.name(bus).to_owned();
            let node = &mut self.sketch.nodes[consumer];
            if !node.on_canvas && node.kind.role == Role::Compute {
                node.component.responsibility = format!("Consumes {label} from {bus}");
            }
        }
    }

    fn bus_of(&mut self, producer: Id, label: &str) -> Id {
        let broadcasts = |kind: &Kind| kind.role == Role::Messaging && kind.id != "queue";
        let vacant = (self.sketch.links_from(producer).map(|link| link.to))
            .find(|&id| broadcasts(self.sketch.nodes[id].kind) && self.sketch.has_room(id));
        vacant.unwrap_or_else(|| {
            let topic = self.sketch.add(&title_case(label), kind("bus"), None);
            self.sketch.link(producer, topic, "publishes", Delivery::Async);
            topic
        })
    }
}
