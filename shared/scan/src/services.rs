//! The readers whose workloads call each other by host name, and the steps that they share.

use crate::{
    components, compose,
    context::{Context, Result},
    deployment::Deployment,
    files::Files,
    kubernetes,
    links::{self, StartOrder},
    sources, spring,
    system::System,
    traces,
    warning::Warning,
};

/// Everything but Terraform. The earliest deployment of a component names and describes it.
pub fn read(files: &Files) -> System {
    assemble(files, StartOrder::Likely, |cx| {
        let mut deployments = kubernetes::read(cx)?;
        deployments.extend(compose::read(cx)?);
        let applications = spring::applications(cx)?;
        // A Compose file may run only the databases, for applications that are started by hand.
        if !sources::add(&mut deployments, &applications, cx)? {
            deployments.push(spring::deployment(&applications, &deployments, cx)?);
        }
        deployments.extend(traces::read(cx)?);
        Ok(deployments)
    })
}

/// Compose files, each laid over those before it. Every `depends_on` is a link.
pub fn read_compose(files: &Files) -> System {
    assemble(files, StartOrder::All, compose::read_in_order)
}

/// Kubernetes manifests, whatever their names.
pub fn read_kubernetes(files: &Files) -> System {
    let mut system = assemble(files, StartOrder::All, kubernetes::read_manifests);
    system.explain_emptiness();
    system
}

/// Traces in OTLP JSON, whatever the files' names.
pub fn read_traces(files: &Files) -> System {
    assemble(files, StartOrder::All, traces::read_all)
}

fn assemble(
    files: &Files,
    start_order: StartOrder,
    read: fn(&mut Context) -> Result<Vec<Deployment>>,
) -> System {
    let mut cx = Context::new(files);
    let system = read(&mut cx).and_then(|deployments| {
        let (components, ids) = components::unify(&deployments, &mut cx)?;
        let links = links::find(&deployments, &components, &ids, start_order, &mut cx)?;
        let title = deployments.into_iter().map(|it| it.title).find(|title| !title.is_empty());
        Ok(System { title: title.unwrap_or_default(), components, links, ..System::default() })
    });
    match system {
        Ok(system) => {
            System { warnings: cx.warnings.into_iter().collect(), absent: cx.absent, ..system }
        }
        Err(cause) => System { warnings: vec![Warning::fatal(cause)], ..System::default() },
    }
}
