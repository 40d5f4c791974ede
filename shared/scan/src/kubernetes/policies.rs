//! NetworkPolicies. Leave to call is weak evidence of a call.

use charrette_proto::diagram::v1::Evidence;

use super::{object::Object, selector::Pods};
use crate::{
    context::{Context, Result},
    deployment::{Call, Deployment},
    yaml::Node,
};

/// A selector that picks more workloads than this, and most of them, says nothing about any one.
const FEW: usize = 2;

pub fn add<'a>(
    objects: &'a [Object],
    pods: &Pods<'a>,
    deployment: &mut Deployment,
    cx: &mut Context,
) -> Result<()> {
    for policy in objects.iter().filter(|it| it.kind() == "NetworkPolicy") {
        let own = selected(policy.node.at("spec.podSelector"), &policy.namespace, pods, cx)?;
        for (rules, side) in [("spec.ingress", "from"), ("spec.egress", "to")] {
            for peer in policy.node.items_at(rules).iter().flat_map(|rule| rule.items_at(side)) {
                let namespace = peer.get("namespaceSelector").map_or(&*policy.namespace, |it| {
                    let labels = it.get("matchLabels");
                    labels
                        .and_then(|it| it.get("kubernetes.io/metadata.name"))
                        .map_or("", Node::text)
                });
                for other in selected(peer.get("podSelector"), namespace, pods, cx)? {
                    for &own in &own {
                        let (from, to) = if side == "from" { (other, own) } else { (own, other) };
                        let (label, place) = (String::new(), peer.place.clone());
                        deployment.add_call(
                            Call { from, to, label, evidence: Evidence::Weak, place },
                            cx,
                        )?;
                    }
                }
            }
        }
    }
    Ok(())
}

fn selected<'a>(
    selector: Option<&'a Node>,
    namespace: &str,
    pods: &Pods<'a>,
    cx: &mut Context,
) -> Result<Vec<usize>> {
    let Some(selector) = selector else { return Ok(Vec::new()) };
    let (labels, expressions) =
        (selector.entries_at("matchLabels"), selector.items_at("matchExpressions"));
    if labels.is_empty() && expressions.is_empty() {
        return Ok(Vec::new());
    }
    let mut found = pods.matching(labels, expressions, cx)?;
    found.retain(|pod| pod.object.is_in(namespace));
    let is_broad = found.len() > FEW && 2 * found.len() > pods.count();
    Ok(found.iter().filter(|_| !is_broad).map(|pod| pod.workload).collect())
}
