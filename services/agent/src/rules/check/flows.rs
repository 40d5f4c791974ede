//! Checks a plan's flows, whose every step runs over a link.

use charrette_diagram::{
    document::same_title,
    graph::{carrier, joins},
    limits::MAX_QUANTITY,
    names::key,
    quote,
};
use charrette_proto::{
    design::v1::{Flow, FlowStep, PlannedFlow, PlannedStep},
    diagram::v1::{Arrow, Delivery, Edge, Role},
};
use itertools::Itertools;

use super::{
    Problem,
    validation::{ComponentIndex, Validation},
};
use crate::{designer::draft, limits::chars, text::clip};

/// How a label begins when its link is drawn from a consumer to its broker.
const PULLS: [&str; 8] = ["pull", "poll", "consum", "subscri", "read", "fetch", "receiv", "dequeu"];
/// A step's text labels a link that is added for it, if it has at most this many words.
const LABEL_WORDS: usize = 4;

impl Validation<'_> {
    pub fn add_flows(&mut self, flows: &[draft::Flow]) {
        let (sentences, flows): (Vec<_>, Vec<_>) = flows.iter().partition(|it| it.steps.is_empty());
        flows.into_iter().dedup().for_each(|flow| self.add_flow(flow));

        let sentences: Vec<_> = sentences.into_iter().map(|flow| flow.title.clone()).collect();
        let sentences = self.lines(&sentences, chars::PARAGRAPH);
        self.plan.flows = self.plan.planned_flows.iter().map(sentence).chain(sentences).collect();
    }

    fn add_flow(&mut self, flow: &draft::Flow) {
        let mut title = self.line(&flow.title, chars::SENTENCE);
        if let (true, Some(first)) = (title.is_empty(), flow.steps.first()) {
            let ends = format!("{} to {}", self.describe(&first.from), self.describe(&first.to));
            title = clip(&ends, chars::SENTENCE);
        }
        if self.plan.planned_flows.iter().any(|earlier| same_title(&earlier.title, &title)) {
            self.notes.push(format!("A second flow called {} was left out.", quote(&title)));
            return;
        }
        let flows = &self.room.graph.room().flows;
        let replaces = flows.iter().find(|flow| same_title(&flow.title, &title));
        let per_second = self.amount("perSecond", flow.per_second, &title);
        if let Some(old) = replaces
            && (self.is_unchanged(old, per_second, &flow.steps)
                || !self.may_replace("flow", &old.title, &old.plan_id))
        {
            return;
        }
        let told = self.notes.len();
        let steps = self.steps(&title, &flow.steps);
        if steps.is_empty() {
            self.notes.truncate(told);
            self.notes.push(format!(
                "The flow {} was left out: no step of it joins two components that exist.",
                quote(&title)
            ));
            self.lost_flows.push(title);
            return;
        }
        let flow = PlannedFlow { title, per_second, steps, replaces: replaces.cloned() };
        let written = self.drawing.write_flow(&flow, &mut self.notes);
        if self.changed(written, "flow", &flow.title) {
            self.plan.planned_flows.push(flow);
        }
    }

    fn is_unchanged(&self, old: &Flow, per_second: Option<f64>, steps: &[draft::Step]) -> bool {
        let is_same = |(old, new): (&FlowStep, &draft::Step)| {
            let ends = self.resolve(&new.from).zip(self.resolve(&new.to));
            let route = ends.and_then(|(from, to)| self.route(from, to, new));
            let times = if new.times == 0. { 1. } else { new.times };
            route.is_some_and(|(edge, reply)| edge.id == old.edge && reply == old.reply)
                && old.text.split_whitespace().eq(new.text.split_whitespace())
                && (old.times.unwrap_or(1.), old.bytes.unwrap_or(0.)) == (times, new.bytes)
        };
        old.per_second.unwrap_or(0.) == per_second.unwrap_or(0.)
            && old.steps.len() == steps.len()
            && old.steps.iter().zip(steps).all(is_same)
    }

    fn steps(&mut self, flow: &str, drafts: &[draft::Step]) -> Vec<PlannedStep> {
        let mut steps: Vec<PlannedStep> = Vec::new();
        for draft in drafts {
            let present = |end: &str| self.resolve(end).filter(|index| !self.is_removed(*index));
            let Some((from, to)) = present(&draft.from).zip(present(&draft.to)) else {
                let (from, to) = (self.describe(&draft.from), self.describe(&draft.to));
                self.problems.push(Problem::BadStep { flow: flow.to_owned(), from, to });
                continue;
            };
            if from == to {
                self.fold_inner_step(flow, from, draft, steps.last_mut());
                continue;
            }
            match self.step(flow, from, to, draft) {
                Ok(step) => steps.push(step),
                Err(problem) => self.problems.push(problem),
            }
        }
        steps
    }

    /// Work inside one component runs over no link, so its text joins the step before it.
    fn fold_inner_step(
        &mut self,
        flow: &str,
        index: ComponentIndex,
        draft: &draft::Step,
        before: Option<&mut PlannedStep>,
    ) {
        let (name, text) = (self.name(index), self.line(&draft.text, chars::SENTENCE));
        let fate = match before {
            Some(before) if !text.is_empty() => {
                let earlier = before.text.trim_end_matches('.');
                let joined = [earlier, &format!("{name}: {text}")]
                    .into_iter()
                    .filter(|it| !it.is_empty())
                    .join(". ");
                before.text = self.line(&joined, chars::SENTENCE);
                "is told with the step before it"
            }
            _ => "was left out",
        };
        let (flow, text) = (quote(flow), quote(&text));
        self.notes.push(format!(
            "In the flow {flow}, the step {text} stays inside {name}, so it {fate}."
        ));
    }

    fn step(
        &mut self,
        flow: &str,
        from: ComponentIndex,
        to: ComponentIndex,
        draft: &draft::Step,
    ) -> Result<PlannedStep, Problem> {
        let text = self.line(&draft.text, chars::SENTENCE);
        let reply = match self.route(from, to, draft) {
            Some((_, reply)) => reply,
            None if draft.reply => self.add_missing_link(flow, to, from, "").map(|()| true)?,
            None => self.add_missing_link(flow, from, to, &text).map(|()| false)?,
        };
        Ok(PlannedStep {
            from: Some(self.end(from)),
            to: Some(self.end(to)),
            reply,
            text,
            times: self.amount("times", draft.times, flow).filter(|times| *times != 1.),
            bytes: self.amount("bytes", draft.bytes, flow),
        })
    }

    /// The edge that a message from `from` to `to` runs over, and whether it runs backwards.
    fn route(
        &self,
        from: ComponentIndex,
        to: ComponentIndex,
        step: &draft::Step,
    ) -> Option<(&Edge, bool)> {
        let (text, reply) = (&step.text, step.reply);
        let (sender, receiver) = (self.node_id(from), self.node_id(to));
        let between = self.drawing.edges().filter(|edge| joins(edge, sender, receiver));
        let (along, against): (Vec<_>, Vec<_>) = between.partition(|edge| edge.source == sender);
        let forward = carrier(along, text, false).map(|edge| (edge, false));
        let backward = against.into_iter().filter(|edge| reply || self.runs_backwards(edge));
        let backward = carrier(backward, text, true).map(|edge| (edge, true));
        if reply { backward.or(forward) } else { forward.or(backward) }
    }

    /// Whether a message may run against an edge: as an answer, or because a consumer pulls.
    fn runs_backwards(&self, edge: &Edge) -> bool {
        let label = key(&edge.label);
        let pulls =
            self.is_broker(&edge.target) && PULLS.iter().any(|verb| label.starts_with(verb));
        edge.delivery() != Delivery::Async
            || matches!(edge.arrow(), Arrow::Both | Arrow::None)
            || self.is_broker(&edge.source)
            || pulls
    }

    fn is_broker(&self, id: &str) -> bool {
        self.drawing.node(id).is_some_and(|node| node.role() == Role::Messaging)
    }

    fn add_missing_link(
        &mut self,
        flow: &str,
        from: ComponentIndex,
        to: ComponentIndex,
        text: &str,
    ) -> Result<(), Problem> {
        let (source, target) = (self.node_id(from), self.node_id(to));
        // A link the other way can only be an async one, and what answers it is async too.
        let is_async = self.is_broker(source)
            || self.is_broker(target)
            || self.drawing.edges().any(|edge| joins(edge, source, target));
        let delivery = if is_async { Delivery::Async } else { Delivery::Sync };
        let is_short = text.split(' ').count() <= LABEL_WORDS && text.len() <= chars::LABEL;
        self.link(from, to, if is_short { text.to_owned() } else { String::new() }, delivery)?;
        let (from, to) = (self.name(from), self.name(to));
        self.problems.push(Problem::MissingLink { flow: flow.to_owned(), from, to });
        Ok(())
    }

    /// A rate, count or size. Zero means that it is unknown.
    fn amount(&mut self, field: &str, number: f64, flow: &str) -> Option<f64> {
        if (0.0..=MAX_QUANTITY).contains(&number) {
            return (number > 0.).then_some(number);
        }
        let flow = quote(flow);
        // Unlike `Display`, `Debug` writes a huge number with an exponent.
        let number = format!("{number:?}");
        self.notes.push(format!(
            "In the flow {flow}, {field} was left out: {} is not from 0 to {MAX_QUANTITY:e}.",
            number.trim_end_matches(".0")
        ));
        None
    }
}

/// A flow in words, for clients that know no steps.
fn sentence(flow: &PlannedFlow) -> String {
    let step = |step: &PlannedStep| {
        let [from, to] = [&step.from, &step.to].map(|end| end.as_ref().map_or("", |end| &end.name));
        match step.text.trim_end_matches('.') {
            "" => format!("{from} → {to}"),
            text => format!("{from} → {to} ({text})"),
        }
    };
    clip(&format!("{}: {}.", flow.title, flow.steps.iter().map(step).join(", ")), chars::MESSAGE)
}
