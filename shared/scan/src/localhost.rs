//! Addresses at `localhost`, which on a developer's machine lead to whatever has that port.

use std::collections::HashMap;

use charrette_proto::diagram::v1::Evidence;

use crate::{
    context::{Context, ITEM_BYTES, Result},
    deployment::{Deployment, Setting},
};

/// Bundlers put these variables into the code that a browser runs.
const BROWSER_PREFIXES: [&str; 5] =
    ["REACT_APP_", "VITE_", "NEXT_PUBLIC_", "NUXT_PUBLIC_", "VUE_APP_"];

pub fn is_for_browser(setting: &Setting) -> bool {
    BROWSER_PREFIXES.iter().any(|prefix| setting.name.starts_with(prefix))
}

/// Adds a weak setting with the callee's name, for each one that is used outside a container.
pub fn resolve(
    deployment: &mut Deployment,
    others: &[Deployment],
    is_outside: fn(&Setting) -> bool,
    cx: &mut Context,
) -> Result<()> {
    let workloads = others.iter().chain([&*deployment]).flat_map(|it| &it.workloads);
    let ports = workloads.flat_map(|it| it.local_ports.iter().map(move |port| (*port, it)));
    let by_port: HashMap<_, _> = ports.collect();
    let mut found = Vec::new();
    for (index, workload) in deployment.workloads.iter().enumerate() {
        for setting in workload.settings.iter().filter(|it| is_outside(it)) {
            for rest in setting.value.split("localhost:").skip(1) {
                let port =
                    rest.split(|c: char| !c.is_ascii_digit()).next().and_then(|it| it.parse().ok());
                if let Some(callee) = port.and_then(|port| by_port.get(&port)) {
                    cx.spend(ITEM_BYTES + callee.name.len())?;
                    let value = format!("tcp://{}", callee.name).into();
                    found.push((
                        index,
                        Setting { value, evidence: Evidence::Weak, ..setting.clone() },
                    ));
                }
            }
        }
    }
    for (index, setting) in found {
        deployment.workloads[index].settings.push(setting);
    }
    Ok(())
}
