//! Keeps a sketch's flows on its links. A step names its ends by their components' ids, so no
//! change of name affects it.

use charrette_designer::draft::{Flow, Step};
use charrette_diagram::document::same_title;

use super::{Id, Sketch};
use crate::{scale::Figure, words::stems};

/// The most flows that are traced for a plan that has none from the library.
const MOST_TRACED: usize = 3;

impl Sketch {
    pub fn step(&self, from: Id, to: Id, text: &str) -> Step {
        let (from, to) = (self.reference(from), self.reference(to));
        Step { from, to, text: text.to_owned(), ..Step::default() }
    }

    /// Adds a flow, unless the plan or the room has one of this title.
    pub fn add_flow(&mut self, title: &str, steps: Vec<Step>) {
        if !self.has_flow(title) {
            self.flows.push(Flow { title: title.to_owned(), steps, ..Flow::default() });
        }
    }

    /// Gives a rate to the planned flow that a figure counts. Returns which, and takes none of `taken`.
    pub fn set_rate(&mut self, figure: &Figure, taken: &[usize]) -> Option<usize> {
        const ANY_FLOW: &[&str] = &["request", "rps", "qps", "tps", "event"];
        let rate = figure.per_second()?;
        let counts = |text: &str| stems(text).contains(&figure.unit);
        let is_on_path = |step: &Step| self.place(&step.to).is_some_and(|id| counts(self.name(id)));
        let mut open = (0..self.flows.len()).filter(|index| !taken.contains(index));
        let index = (open.clone().find(|&it| counts(&self.flows[it].title)))
            .or_else(|| open.clone().find(|&it| self.flows[it].steps.iter().any(is_on_path)))
            .or_else(|| open.find(|&it| it == 0 && ANY_FLOW.contains(&figure.unit.as_str())))?;
        let flow = &mut self.flows[index];
        // Three significant digits, since the figure is an estimate.
        flow.per_second = format!("{rate:.2e}").parse().unwrap_or(rate);
        let opening = format!("“{}” runs ", flow.title);
        let spread = if figure.period == Some(1.0) { "" } else { ", spread evenly" };
        let assumed =
            format!("{opening}{} times a second, from {}{spread}", flow.per_second, figure.text);
        self.assumptions.retain(|it| !it.starts_with(&opening));
        self.assumptions.push(assumed);
        Some(index)
    }

    /// The rates of the planned flows.
    pub fn rates(&self) -> Vec<f64> {
        self.flows.iter().map(|flow| flow.per_second).filter(|rate| *rate > 0.0).collect()
    }

    fn has_flow(&self, title: &str) -> bool {
        let drawn = self.drawn_flows.iter().map(|flow| &flow.part);
        self.flows.iter().chain(drawn).any(|flow| same_title(&flow.title, title))
    }

    /// Sends the steps between two nodes by way of a third.
    pub fn reroute(&mut self, a: Id, via: Id, b: Id) {
        let [a, via, b] = [a, via, b].map(|id| self.reference(id));
        let is_direct = |step: &Step| [(&a, &b), (&b, &a)].contains(&(&step.from, &step.to));
        self.rewrite_steps(is_direct, |step| {
            // What a step stores, it stores at its far end.
            let first = Step { to: via.clone(), bytes: 0., ..step.clone() };
            vec![first, Step { from: via.clone(), ..step }]
        });
    }

    /// Gives one node's steps to another.
    pub fn hand_over_steps(&mut self, old: Id, new: Id) {
        let [old, new] = [old, new].map(|id| self.reference(id));
        let moved = |end: String| if end == old { new.clone() } else { end };
        self.rewrite_steps(
            |step| step.from == old || step.to == old,
            |step| vec![Step { from: moved(step.from), to: moved(step.to), ..step }],
        );
    }

    /// A flow of the room that would otherwise lose a step is planned again, unless a person wrote it.
    fn rewrite_steps(&mut self, applies: impl Fn(&Step) -> bool, new: impl Fn(Step) -> Vec<Step>) {
        for drawn in &self.drawn_flows {
            let flow = &drawn.part;
            let is_planned = self.flows.iter().any(|it| same_title(&it.title, &flow.title));
            let is_listed =
                |step: &Step| self.place(&step.from).and(self.place(&step.to)).is_some();
            if !drawn.by_person
                && !is_planned
                && flow.steps.iter().any(&applies)
                && flow.steps.iter().all(is_listed)
            {
                self.flows.push(flow.clone());
            }
        }
        for flow in &mut self.flows {
            let steps = flow.steps.drain(..);
            flow.steps =
                steps.flat_map(|it| if applies(&it) { new(it) } else { vec![it] }).collect();
        }
    }

    /// The plan's flows, with only the steps that run over a link. With none, some are traced.
    pub fn final_flows(&self) -> Vec<Flow> {
        let mended: Vec<_> = self.flows.iter().filter_map(|flow| self.mended(flow)).collect();
        if mended.is_empty() { self.traced_flows() } else { mended }
    }

    /// `None` if losing steps has left too little of the flow to deserve its title.
    fn mended(&self, flow: &Flow) -> Option<Flow> {
        let mut steps = Vec::new();
        // A removed node's callee is now called by the removed node's own caller.
        let mut callers: Vec<(Id, Id)> = Vec::new();
        for step in &flow.steps {
            let Some((from, to)) = self.place(&step.from).zip(self.place(&step.to)) else {
                continue;
            };
            let caller = |id: Id| callers.iter().find(|(removed, _)| *removed == id).map(|it| it.1);
            let from = caller(from).unwrap_or(from);
            if self.nodes[to].removed {
                callers.push((to, from));
            } else if self.leads(from, to) || self.leads(to, from) {
                let reply = !self.leads(from, to) || (step.reply && self.leads(to, from));
                steps.push(Step { from: self.reference(from), reply, ..step.clone() });
            }
        }
        let is_whole = steps.len() == flow.steps.len() && !steps.is_empty();
        let calls = steps.iter().filter(|step| !step.reply).count();
        (is_whole || calls >= 2).then(|| Flow { steps, ..flow.clone() })
    }

    /// Paths along the planned links. In a room that has a design, one link is not worth a flow.
    fn traced_flows(&self) -> Vec<Flow> {
        let mut left: Vec<_> = self.links.iter().filter(|link| !link.on_canvas).collect();
        let mut flows: Vec<Flow> = Vec::new();
        while let Some(start) = left.first().map(|it| it.from).filter(|_| flows.len() < MOST_TRACED)
        {
            let (mut at, mut steps) = (start, Vec::new());
            while let Some(next) = left.iter().position(|link| link.from == at) {
                let link = left.remove(next);
                steps.push(self.step(at, link.to, &link.label));
                at = link.to;
            }
            let title = format!("{} to {}", self.name(start), self.name(at));
            let is_new = !self.has_flow(&title) && flows.iter().all(|flow| flow.title != title);
            if is_new && (steps.len() > 1 || !self.has_canvas()) {
                flows.push(Flow { title, steps, ..Flow::default() });
            }
        }
        flows
    }
}
