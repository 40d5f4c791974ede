//! A conversation with the built-in designer, held as the session service would hold it.

mod designs;
mod dialogue;
mod evidence;
mod instructions;
mod library;
mod threads;

use std::collections::{HashMap, HashSet};

use charrette_designer::{
    Context, Existing, ExistingLink, Input, LinkEnd,
    draft::{Analysis, Connection, Graph, Next, Plan},
    limits,
};
use charrette_diagram::names;
use charrette_proto::{agent::v1::Utterance, design::v1::Answer, diagram::v1::Arrow};

use super::{conversation, library::LIBRARY, sketch::Sketch};

const MAX_CONNECTIONS: usize = 4;

struct Chat {
    context: Context,
}

impl Chat {
    fn new() -> Self {
        let context =
            Context { may_ask: true, max_connections: MAX_CONNECTIONS, ..Context::default() };
        Self { context }
    }

    /// In a room that holds this template.
    fn in_room(template: &str) -> Self {
        let mut chat = Self::new();
        let archetype = LIBRARY.archetypes.iter().find(|it| it.id == template).unwrap();
        let mut sketch = Sketch::of(&chat.context);
        sketch.apply(archetype, &[]);
        chat.draw(sketch.graph());
        chat
    }

    fn editing(mut self) -> Self {
        self.context.allow_edits = true;
        self
    }

    fn draw(&mut self, graph: Graph) {
        let reference = |id: &str| id.replace("part-", "ex-");
        let room = &mut self.context.room;
        for link in graph.connections {
            let [from, to] = [&link.from, &link.to].map(|id| LinkEnd::Component(reference(id)));
            let Connection { label, delivery, .. } = link;
            room.connections.push(ExistingLink {
                from,
                to,
                label,
                delivery,
                arrow: Arrow::Forward,
            });
        }
        room.components.extend(graph.components.into_iter().map(|component| Existing {
            reference: reference(&component.id),
            name: component.name,
            role: component.role,
            kicker: component.kicker,
            responsibility: component.responsibility,
            group: component.group,
            ..Existing::default()
        }));
    }

    fn take(&mut self, input: Input) -> Analysis {
        self.context.input = input;
        let analysis = conversation::analyze(&self.context);
        match analysis.decision {
            Next::Ask => {
                self.context.brief = analysis.brief.clone();
                self.context.open_questions = analysis.questions.clone();
                let asked = analysis.questions.iter().map(|it| it.question.clone());
                self.context.asked_questions.extend(asked);
            }
            Next::Plan => {
                self.context.brief = analysis.brief.clone();
                self.make_plan();
            }
            Next::Generate | Next::Reply | Next::Unsupported => {}
        }
        analysis
    }

    fn make_plan(&mut self) {
        self.context.undrawn_plan = Some(conversation::plan(&self.context));
        self.context.open_questions.clear();
    }

    fn say(&mut self, text: &str) -> Analysis {
        let analysis = self.take(Input::Message(text.to_owned()));
        self.context.recent.push(Utterance { from_user: true, text: text.to_owned() });
        analysis
    }

    /// Answers the open questions, in order.
    fn answer(&mut self, answers: &[&str]) -> Analysis {
        let answers =
            self.context.open_questions.iter().zip(answers).map(|(open, answer)| Answer {
                question_id: open.id.clone(),
                question: open.question.clone(),
                answer: (*answer).to_owned(),
            });
        self.take(Input::Answers(answers.collect()))
    }

    /// The plan for a request, with any questions skipped.
    fn plan_for(&mut self, text: &str) -> Plan {
        let analysis = self.say(text);
        if analysis.decision == Next::Ask {
            self.context.input = Input::Skip;
            self.make_plan();
        } else {
            assert_eq!(analysis.decision, Next::Plan, "{text}: {}", analysis.reply);
        }
        self.plan()
    }

    fn plan(&self) -> Plan {
        self.context.undrawn_plan.clone().unwrap()
    }

    /// The plan's links, as `A -> B` or `A ~> B`.
    fn links(&self) -> Vec<String> {
        let sketch = Sketch::of(&self.context);
        let planned = sketch.links.iter().filter(|link| !link.on_canvas);
        let arrow = |link: &super::sketch::Link| {
            if link.delivery == Default::default() { "->" } else { "~>" }
        };
        planned
            .map(|it| format!("{} {} {}", sketch.name(it.from), arrow(it), sketch.name(it.to)))
            .collect()
    }

    /// What validation would flag in the plan, or what it would trim.
    fn problems(&self) -> Vec<String> {
        let (graph, room) = (self.plan().graph, &self.context.room);
        let mut problems = Vec::new();
        let existing = room.components.iter().map(|it| (&it.reference, &it.name));
        let all: HashMap<_, _> =
            existing.chain(graph.components.iter().map(|it| (&it.id, &it.name))).collect();
        let labels: HashSet<_> = all.values().map(|name| names::key(name)).collect();
        if labels.len() != room.components.len() + graph.components.len() {
            problems.push("a name or id is repeated".to_owned());
        }
        if graph.components.len() > limits::COMPONENTS
            || graph.connections.len() > limits::CONNECTIONS
        {
            problems.push("too large".to_owned());
        }
        let drawn =
            room.connections.iter().map(|link| match (link.from.clone(), link.to.clone()) {
                (LinkEnd::Component(from), LinkEnd::Component(to)) => {
                    Connection { from, to, label: link.label.clone(), delivery: link.delivery }
                }
                ends => panic!("`draw` joins only components, not {ends:?}"),
            });
        let links: Vec<_> = drawn.chain(graph.connections.clone()).collect();
        let mut seen = HashSet::new();
        for Connection { from, to, label, .. } in &links {
            let is_known = all.contains_key(from) && all.contains_key(to);
            if !is_known || from == to || label.is_empty() || !seen.insert((from, to)) {
                problems.push(format!("bad link from {from} to {to}"));
            }
        }
        let mut reached: HashSet<_> = links.first().map(|link| &link.from).into_iter().collect();
        for link in links.iter().cycle().take(links.len().pow(2)) {
            if reached.contains(&link.from) || reached.contains(&link.to) {
                reached.extend([&link.from, &link.to]);
            }
        }
        for (id, name) in &all {
            if links.iter().filter(|it| it.from == **id || it.to == **id).count() > MAX_CONNECTIONS
            {
                problems.push(format!("{name} has too many links"));
            }
            if !reached.contains(id) && all.len() > 1 {
                problems.push(format!("{name} is cut off"));
            }
        }
        problems
    }
}

fn names(plan: &Plan) -> Vec<&str> {
    plan.graph.components.iter().map(|component| component.name.as_str()).collect()
}

/// Whether some component's name contains the text.
fn has(plan: &Plan, text: &str) -> bool {
    names(plan).iter().any(|name| name.contains(text))
}
