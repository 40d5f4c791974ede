//! Fixes a finding of the review, where more replicas or one more step on a path will do it.

use charrette_designer::{Context, draft::Role};
use charrette_proto::design::v1::Finding;
use charrette_review::wording::Names;

use super::{Composer, Proposal};
use crate::{
    ids,
    library::part_type,
    reading::Reading,
    sketch::{Id, Sketch},
};

/// `text` holds the finding's message. Nothing else in it is read.
pub(crate) fn fix(context: &Context, text: &str) -> Proposal {
    let start = Sketch::of(context);
    let mut composer = Composer { sketch: start.clone(), ..Composer::default() };
    let findings = charrette_review::findings(&context.design);
    let finding = findings.iter().find(|it| text.starts_with(&it.message));
    if let Some(finding) = finding {
        let names = Names::of(&context.design);
        let parts: Option<Vec<_>> =
            finding.ids.iter().map(|id| start.named(&names.get(id))).collect();
        composer.if_it_fits(&finding.title, |this| this.fix(finding, &parts.unwrap_or_default()));
    }
    let Composer { sketch, mut notes, .. } = composer;
    let changed = sketch.graph() != start.graph();
    notes.push(match finding {
        Some(Finding { message, .. }) if changed => format!("It is for this finding: {message}"),
        Some(Finding { fix, .. }) => {
            format!("I cannot make that fix, as it needs judgement. By hand: {fix}")
        }
        None if context.undrawn_plan.is_some() => {
            "With the waiting plan drawn, the design does not have that finding.".into()
        }
        None => "The design does not have that finding now.".into(),
    });
    Proposal {
        touches_canvas: sketch.edits != start.edits,
        reading: Reading::default(),
        idea: None,
        unused: Vec::new(),
        instructed: true,
        is_cosmetic: false,
        sketch,
        notes,
        changed,
    }
}

impl Composer {
    /// `parts` are the finding's components, in the order that its rule gives them.
    fn fix(&mut self, finding: &Finding, parts: &[Id]) {
        match (finding.rule.as_str(), parts) {
            ("single-replica" | "no-standby" | "even-quorum", &[id]) => {
                // The rule knows how many suit the part, and its fix opens with that number.
                if let Some(count) = finding.fix.split(' ').find_map(|word| word.parse().ok()) {
                    self.sketch.set_replicas(id, count);
                }
            }
            ("slow-work-inline", &[ref callers @ .., slow]) => {
                let queue = self.add_for(slow, "Queue", ids::QUEUE);
                self.route(callers, queue, &[slow]);
                if self.sketch.nodes[slow].role() != Role::Compute {
                    let worker = self.add_for(slow, "Worker", ids::WORKER);
                    self.route(&[queue], worker, &[slow]);
                }
            }
            ("no-gateway", &[client, ref services @ ..]) => {
                let gateway = part_type(ids::GATEWAY);
                let gateway = self.sketch.add(&gateway.name, gateway, None);
                self.route(&[client], gateway, services);
            }
            ("bypassed-gateway", &[client, service, gateway]) => {
                self.route(&[client], gateway, &[service]);
            }
            ("exposed-store", &[ref clients @ .., store]) => {
                // A service that has the store already serves it, behind its gateway.
                let owner = self.caller(store, ids::SERVICE);
                let service = owner.unwrap_or_else(|| self.add_for(store, "Service", ids::SERVICE));
                self.route(clients, service, &[store]);
                if let Some(gateway) = self.caller(service, ids::GATEWAY) {
                    self.route(clients, gateway, &[service]);
                }
            }
            _ => {}
        }
    }

    fn caller(&self, id: Id, type_id: &str) -> Option<Id> {
        self.sketch.of_type(part_type(type_id)).find(|&from| self.sketch.leads(from, id))
    }

    /// Plans a component that is named after the one that it serves.
    fn add_for(&mut self, served: Id, noun: &str, type_id: &str) -> Id {
        let name = format!("{} {noun}", self.sketch.subject(served));
        self.sketch.add(&name, part_type(type_id), None)
    }

    /// Sends what went from the sources straight to the targets by way of another node.
    fn route(&mut self, sources: &[Id], via: Id, targets: &[Id]) {
        for (&from, &to) in itertools::iproduct!(sources, targets) {
            self.join(from, via);
            self.join(via, to);
            self.sketch.disconnect(from, to);
            self.sketch.reroute(from, via, to);
        }
    }
}
