//! A conversation with the built-in designer, held as the session service would hold it.

mod defaults;
mod designs;
mod dialogue;
mod document;
mod evidence;
mod existing;
mod instructions;
mod library;
mod limits;
mod messages;
mod products;
mod review;
mod threads;

use std::collections::{HashMap, HashSet};

use charrette_designer::{
    Context, Existing, ExistingLink, Input, LinkEnd, Written,
    draft::{Analysis, Component, Connection, Next, Plan},
};
use charrette_diagram::names;
use charrette_proto::{agent::v1::Utterance, design::v1::Answer, diagram::v1::Arrow};

use super::{conversation, library::LIBRARY, sketch::Sketch};

struct Chat {
    context: Context,
}

impl Chat {
    fn new() -> Self {
        Self { context: Context { may_ask: true, ..Context::default() } }
    }

    /// In a room that holds this template.
    fn in_room(template: &str) -> Self {
        let mut chat = Self::new();
        let archetype = LIBRARY.archetypes.iter().find(|it| it.id == template).unwrap();
        let mut sketch = Sketch::of(&chat.context);
        sketch.apply(archetype, &[]);
        chat.draw(sketch.into_plan(String::new()));
        chat
    }

    fn editing(mut self) -> Self {
        self.context.allow_edits = true;
        self
    }

    /// In a room that holds the design for this request, where edits are allowed.
    fn after_drawing(request: &str) -> Self {
        let mut chat = Self::new().editing();
        let plan = chat.plan_for(request);
        chat.draw(plan);
        chat
    }

    /// Draws a plan that only adds.
    fn draw(&mut self, Plan { graph, document, .. }: Plan) {
        self.context.undrawn_plan = None;
        let reference = |id: &str| id.replace("part-", "ex-");
        let room = &mut self.context.room;
        for mut flow in document.flows {
            for step in &mut flow.steps {
                (step.from, step.to) = (reference(&step.from), reference(&step.to));
            }
            room.flows.push(Written { part: flow, by_person: false });
        }
        for mut decision in document.decisions {
            decision.nodes = decision.nodes.iter().map(|id| reference(id)).collect();
            room.decisions.push(decision);
        }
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
            kind: component.kind,
            technology: component.technology,
            role: component.role.unwrap(),
            kicker: component.kicker,
            responsibility: component.responsibility,
            group: component.group,
            ..Existing::default()
        }));
    }

    fn take(&mut self, input: Input) -> Analysis {
        self.context.input = input;
        self.context.design = review::room(&Sketch::of(&self.context)).into();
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
            Next::Generate | Next::Discard | Next::Reply | Next::Unsupported => {}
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
        let (Plan { graph, document, .. }, room) = (self.plan(), &self.context.room);
        let mut problems = Vec::new();
        let existing = room.components.iter().map(|it| (&it.reference, &it.name));
        let all: HashMap<_, _> =
            existing.chain(graph.components.iter().map(|it| (&it.id, &it.name))).collect();
        let labels: HashSet<_> = all.values().map(|name| names::key(name)).collect();
        if labels.len() != room.components.len() + graph.components.len() {
            problems.push("a name or id is repeated".to_owned());
        }
        if graph.components.len() > self.context.caps.components
            || graph.connections.len() > self.context.caps.connections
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
        for step in document.flows.iter().flat_map(|flow| &flow.steps) {
            let link = if step.reply { (&step.to, &step.from) } else { (&step.from, &step.to) };
            if !seen.contains(&link) || step.text.is_empty() {
                problems.push(format!("bad step from {} to {}", step.from, step.to));
            }
        }
        for decision in &document.decisions {
            if decision.nodes.is_empty() || !decision.nodes.iter().all(|id| all.contains_key(id)) {
                problems.push(format!("{} is about {:?}", decision.title, decision.nodes));
            }
        }
        for Component { name, kind, .. } in &graph.components {
            if charrette_catalogue::kind(kind).is_none() || name.contains('(') {
                problems.push(format!("{name} is not typed by its fields"));
            }
        }
        let mut reached: HashSet<_> = links.first().map(|link| &link.from).into_iter().collect();
        for link in links.iter().cycle().take(links.len().pow(2)) {
            if reached.contains(&link.from) || reached.contains(&link.to) {
                reached.extend([&link.from, &link.to]);
            }
        }
        for (id, name) in &all {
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

/// Each component as "Name", or "Name on Technology".
fn parts(plan: &Plan) -> Vec<String> {
    let part = |Component { name, technology, .. }: &Component| match technology.as_str() {
        "" => name.clone(),
        _ => format!("{name} on {technology}"),
    };
    plan.graph.components.iter().map(part).collect()
}

/// Whether one of the [`parts`] contains the text.
fn has(plan: &Plan, text: &str) -> bool {
    parts(plan).iter().any(|part| part.contains(text))
}

/// The edits that an instruction plans, with names in place of refs.
fn edits(mut chat: Chat, text: &str) -> Vec<String> {
    let plan = chat.plan_for(text);
    let name = |end: &str| {
        let existing = chat.context.room.components.iter().find(|it| it.reference == end);
        existing.map_or(end.to_owned(), |it| it.name.clone())
    };
    let edits = plan.graph.edits.iter();
    edits.map(|it| format!("{:?} {}: {}", it.action, name(&it.target), name(&it.value))).collect()
}
