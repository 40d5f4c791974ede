//! The links that permissions allow: AWS policies, and the roles of Google Cloud and Azure.

use std::collections::HashMap;

use charrette_catalogue::terraform::{self as catalogue, Grant, words};

use super::{Claim, Instance, Reason, carries_messages, runs_code};
use crate::{
    system::Place,
    terraform::{
        graph::{Graph, Id, Mention},
        value::Value,
    },
};

/// That a component may call a service that has no resource, such as Bedrock.
#[derive(Debug)]
pub struct ApiCall {
    pub from: Id,
    /// The prefix of its actions.
    pub service: String,
    pub technology: &'static str,
    pub is_vague: bool,
    pub place: Place,
}

/// An action or a role, in lower case: `sqs` and `sendmessage`, or `storage` and `objectviewer`.
struct Action {
    /// Empty if it is not known.
    service: String,
    verb: String,
}

impl Action {
    fn new(text: &str) -> Self {
        let text = text.to_lowercase();
        let name = text.trim_start_matches("roles/");
        let (service, verb) = name.split_once([':', '.']).unwrap_or(("", name));
        Self { service: service.to_owned(), verb: verb.to_owned() }
    }

    /// The action that an AWS policy such as `AmazonSQSFullAccess` amounts to.
    fn of_managed_policy(arn: &str) -> Option<Self> {
        let name = arn.split_once(":aws:policy/")?.1.trim_start_matches("Amazon");
        let full = name.strip_suffix("FullAccess").map(|service| format!("{service}:*"));
        let read = name.strip_suffix("ReadOnlyAccess").map(|service| format!("{service}:get"));
        full.or(read).map(|action| Self::new(&action))
    }

    /// None if it moves no data.
    fn reason(&self) -> Option<Reason> {
        let is = |verbs: &[String]| {
            verbs.iter().any(|it| self.verb.starts_with(it) || self.verb.ends_with(it))
        };
        if is(&words().receiving) {
            Some(Reason::Consumes)
        } else if is(&words().inspecting) {
            None
        } else {
            Some(if is(&words().reading) { Reason::MayRead } else { Reason::MayUse })
        }
    }
}

/// That the holders may take some actions.
struct Statement<'a> {
    holders: Vec<Id>,
    actions: Vec<Action>,
    place: &'a Place,
}

pub(super) struct Permissions<'a, 'g> {
    graph: &'g Graph<'a>,
    /// The components that hold data or messages, by the prefix of their actions.
    by_service: HashMap<&'a str, Vec<Id>>,
    pub api_calls: Vec<ApiCall>,
}

impl<'a, 'g> Permissions<'a, 'g> {
    pub fn new(graph: &'g Graph<'a>) -> Self {
        let mut by_service = HashMap::<_, Vec<_>>::new();
        for id in graph.ids().filter(|&id| graph.is_component(id)) {
            let rule = graph.resource(id).rule;
            if !rule.service.is_empty() && !runs_code(rule) {
                by_service.entry(rule.service.as_str()).or_default().push(id);
            }
        }
        Self { graph, by_service, api_calls: Vec::new() }
    }

    pub fn claim(&mut self, instance: &Instance<'a, '_>, claims: &mut Vec<Claim<'a>>) {
        let rule = instance.resource.rule;
        if let Some(grant) = &rule.grant {
            self.grant(grant, instance, claims);
        }
        let mut pending = instance.arguments.select(&rule.policies);
        while let Some(value) =
            pending.pop().filter(|_| self.graph.budget.spend(1 + instance.owners.len()))
        {
            let value = value.decoded().unwrap_or(value);
            let resources = value.get("Resource").or(value.get("resources"));
            let is_denial = value.select(&["Effect", "effect"]).contains(&"Deny".into());
            let holders = instance.owners.to_vec();
            let mut statement =
                Statement { holders, actions: Vec::new(), place: &instance.resource.place };
            match (&value, resources) {
                (Value::Map(_), Some(_)) if is_denial => {}
                (_, Some(resources)) => {
                    statement.actions = actions(&value.select(&["Action", "actions"]));
                    self.allow_named(&statement, resources, claims);
                }
                (Value::Text(text), _) => match Action::of_managed_policy(text) {
                    Some(action) => {
                        statement.actions.push(action);
                        self.allow_any(&statement, claims);
                    }
                    // A policy that cannot be read still shows what it refers to.
                    None => {
                        for target in self.graph.mentions_in(text, &|_, _| false) {
                            self.allow(&statement, target, claims);
                        }
                    }
                },
                (Value::List(_) | Value::Map(_), _) => pending.extend(value.elements()),
                _ => {}
            }
        }
    }

    fn grant(&mut self, grant: &Grant, instance: &Instance<'a, '_>, claims: &mut Vec<Claim<'a>>) {
        let (graph, arguments) = (self.graph, instance.arguments);
        let targets = graph.mentions(&arguments.select(&grant.on), |rule, _| !rule.identity);
        for member in graph.mentions(&arguments.select(&grant.to), |rule, _| rule.identity) {
            let mut actions = actions(&arguments.select(&grant.role));
            if !graph.budget.spend(arguments.size()) {
                return;
            }
            if actions.is_empty() {
                actions.push(Action::new("*"));
            }
            if !grant.on.is_empty() {
                // The role is given on the resource, whatever service it is named after.
                actions.iter_mut().for_each(|action| action.service.clear());
            }
            let holders = graph.components(member.id);
            let statement = Statement { holders, actions, place: &instance.resource.place };
            if grant.on.is_empty() {
                self.allow_any(&statement, claims);
            }
            for &target in &targets {
                self.allow(&statement, target, claims);
            }
        }
    }

    fn allow_named(
        &mut self,
        statement: &Statement<'a>,
        resources: &Value,
        claims: &mut Vec<Claim<'a>>,
    ) {
        let mut is_named = false;
        for text in resources.texts() {
            // An ARN's third field is its service.
            let service = text.split(':').nth(2).unwrap_or_default();
            let accepts = |rule: &catalogue::Rule, _| {
                !rule.service.is_empty() && service.starts_with(&rule.service)
            };
            for target in self.graph.mentions_in(text, &accepts) {
                is_named = true;
                self.allow(statement, target, claims);
            }
        }
        if !is_named {
            self.allow_any(statement, claims);
        }
    }

    /// A permission with no known resource points at the only one of its service.
    fn allow_any(&mut self, statement: &Statement<'a>, claims: &mut Vec<Claim<'a>>) {
        for action in statement.actions.iter().filter(|it| it.reason().is_some()) {
            if !self.graph.budget.spend(1 + statement.holders.len()) {
                return;
            }
            match (
                self.by_service.get(&*action.service).map(Vec::as_slice),
                catalogue::api(&action.service),
            ) {
                (Some(&[id]), _) => {
                    let first = claims.len();
                    self.allow(statement, Mention { id, place: None }, claims);
                    claims[first..].iter_mut().for_each(|claim| claim.is_vague = true);
                }
                (None, Some(technology)) => {
                    self.api_calls.extend(statement.holders.iter().map(|&from| ApiCall {
                        from,
                        service: action.service.clone(),
                        technology,
                        is_vague: statement.holders.len() > 1,
                        place: statement.place.clone(),
                    }));
                }
                _ => {}
            }
        }
    }

    fn allow(&self, statement: &Statement<'a>, target: Mention<'a>, claims: &mut Vec<Claim<'a>>) {
        let named = self.graph.resource(target.id).rule;
        let (holders, targets) = (&statement.holders, self.graph.components(target.id));
        let Some(rule) = targets.first().map(|&id| self.graph.resource(id).rule) else { return };
        if named.identity || !self.graph.budget.spend(holders.len() + statement.actions.len()) {
            return;
        }
        let own = statement
            .actions
            .iter()
            .filter(|it| it.service.is_empty() || it.service.starts_with(&rule.service));
        let mut reasons: Vec<_> = own.filter_map(Action::reason).collect();
        if statement.actions.is_empty() {
            reasons.push(Reason::Setting);
        }
        if named.subscription {
            reasons = vec![Reason::Consumes];
        }
        // The right to send outranks the right to receive, which comes with a trigger anyway.
        let reason = if reasons.contains(&Reason::MayUse) {
            Some(Reason::MayUse)
        } else {
            reasons.into_iter().min()
        };
        let is_vague = holders.len() > 1 || targets.len() > 1 || reason == Some(Reason::Setting);
        let holders = holders.clone();
        let (from, to, reason, label) = match reason {
            Some(Reason::Consumes) => (targets, holders, Reason::Consumes, "delivers"),
            Some(Reason::MayRead) if !carries_messages(rule) => {
                (holders, targets, Reason::MayRead, "reads")
            }
            Some(Reason::MayRead) | None => return,
            Some(reason) => (holders, targets, reason, ""),
        };
        let place = target.place.unwrap_or(statement.place);
        claims.push(Claim {
            from,
            to,
            reason,
            is_vague,
            label,
            is_async: reason == Reason::Consumes,
            place,
        });
    }
}

fn actions(values: &[Value]) -> Vec<Action> {
    values.iter().flat_map(Value::texts).map(Action::new).collect()
}
