//! Resolving a host's name to components, as the cluster's or the project's DNS would.

use std::collections::HashMap;

use crate::{
    context::{Context, Result},
    deployment::Deployment,
};

/// `grafana.com` is not the Service `grafana` in the namespace `com`.
const TOP_LEVEL_DOMAINS: [&str; 10] =
    ["com", "org", "net", "io", "dev", "app", "co", "ai", "cloud", "local"];

struct Record<'a> {
    deployment: usize,
    namespace: &'a str,
    component: usize,
}

pub struct Hosts<'a>(HashMap<&'a str, Vec<Record<'a>>>);

/// Who is asking.
#[derive(Clone, Copy)]
pub struct Caller<'a> {
    pub deployment: usize,
    pub namespace: &'a str,
}

impl<'a> Hosts<'a> {
    /// `ids` has the component of each workload of each deployment.
    pub fn of(deployments: &'a [Deployment], ids: &[Vec<usize>]) -> Self {
        let mut records = HashMap::<_, Vec<_>>::new();
        for (deployment, (Deployment { hosts, .. }, ids)) in deployments.iter().zip(ids).enumerate()
        {
            for host in hosts {
                let record = |&index: &usize| Record {
                    deployment,
                    namespace: &host.namespace,
                    component: ids[index],
                };
                records
                    .entry(host.name.as_str())
                    .or_default()
                    .extend(host.workloads.iter().map(record));
            }
        }
        Self(records)
    }

    /// The components behind `db`, `db.shop`, `db.shop.svc.cluster.local` or `db-0.db.shop`.
    pub fn resolve(&self, host: &str, caller: Caller, cx: &mut Context) -> Result<Vec<usize>> {
        let host = host.to_ascii_lowercase();
        let in_cluster =
            host.strip_suffix(".svc").or(host.split_once(".svc.").map(|(start, _)| start));
        let labels: Vec<_> = in_cluster.unwrap_or(&host).split('.').collect();
        let is_pod = |label: &str| label.ends_with(|c: char| c.is_ascii_digit());
        let mut readings = vec![(host.as_str(), caller.namespace)];
        match labels[..] {
            [pod, service] if is_pod(pod) && in_cluster.is_none() => {
                readings.extend([(service, caller.namespace), (pod, service)]);
            }
            [service, namespace] => readings.push((service, namespace)),
            [pod, service, namespace] if is_pod(pod) || in_cluster.is_some() => {
                readings.push((service, namespace));
            }
            _ => {}
        }
        for (name, namespace) in readings {
            let records = self.0.get(name).map_or(&[][..], Vec::as_slice);
            cx.spend(8 * (4 + records.len()))?;
            let may_be_public =
                name != host && in_cluster.is_none() && TOP_LEVEL_DOMAINS.contains(&namespace);
            let is_visible = |it: &&Record| {
                it.namespace == namespace
                    || !may_be_public && (it.namespace.is_empty() || namespace.is_empty())
            };
            let (own, others): (Vec<_>, Vec<_>) = records
                .iter()
                .filter(is_visible)
                .partition(|it| it.deployment == caller.deployment);
            // Services may be deployed one by one. Their names count where they are not ambiguous.
            let is_clear = others.windows(2).all(|pair| {
                pair[0].component == pair[1].component || pair[0].deployment == pair[1].deployment
            });
            let found = if own.is_empty() && is_clear { others } else { own };
            if !found.is_empty() {
                return Ok(found.iter().map(|it| it.component).collect());
            }
        }
        Ok(Vec::new())
    }
}
