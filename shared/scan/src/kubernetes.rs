//! Kubernetes: workloads, the Services that name them, and the routes and policies between them.

mod charts;
mod kustomize;
mod object;
mod operators;
mod patch;
mod policies;
mod routes;
mod selector;
mod workload;

use std::collections::{HashMap, HashSet};

use charrette_proto::diagram::v1::Kind;

use crate::{
    context::{Context, Result},
    deployment::{Deployment, Workload},
    files::{File, parent},
    system::Place,
};
use object::Object;
use selector::Pods;

pub fn is_file(file: File) -> bool {
    let is_json = file.contains("\"apiVersion\"") && file.contains("\"kind\"");
    file.may_be(&["yaml", "yml", "json"])
        && (file.has_top_key("apiVersion") && file.has_top_key("kind") || is_json)
}

/// The files as one set of manifests, whatever their names.
pub fn read_manifests(cx: &mut Context) -> Result<Vec<Deployment>> {
    let files: Vec<_> = cx.files.iter().collect();
    Ok(vec![from_files(&files, cx)?])
}

/// Each Kustomization that no other uses, and then the manifests that belong to none.
pub fn read(cx: &mut Context) -> Result<Vec<Deployment>> {
    let charts = charts::find(cx);
    let is_plain = |file: &File| !charts::contains(&charts, file.path);
    let (kustomizations, manifests): (Vec<_>, Vec<_>) =
        cx.files.iter().filter(is_plain).partition(|file| kustomize::is_file(*file));
    let (builds, used) = kustomize::build_all(&kustomizations, cx)?;

    let folders: HashSet<_> = kustomizations.iter().map(|file| parent(file.path)).collect();
    let unused = manifests.into_iter().filter(|file| !used.contains(file.path) && is_file(*file));
    let (unlisted, loose): (Vec<_>, Vec<_>) =
        unused.partition(|it| folders.contains(parent(it.path)));
    for file in unlisted {
        if object::read(file, cx)?.iter().any(workload::is_workload) {
            let warning = "The file was left out: the Kustomization beside it does not list it.";
            cx.warn(&Place::new(file.path, 0), warning);
        }
    }
    let mut deployments: Vec<_> =
        builds.iter().map(|it| deployment(it, cx)).collect::<Result<_>>()?;
    deployments.push(from_files(&loose, cx)?);
    Ok(deployments)
}

fn from_files(files: &[File], cx: &mut Context) -> Result<Deployment> {
    let mut objects = Vec::new();
    for file in files {
        objects.extend(object::read(*file, cx)?);
    }
    deployment(&objects, cx)
}

fn deployment(objects: &[Object], cx: &mut Context) -> Result<Deployment> {
    let mut deployment = Deployment::default();
    let index = object::Index::of(objects);
    let mut pods = Pods::default();
    let mut by_name = HashMap::<_, Vec<_>>::new();
    for object in objects {
        if let Some((workload, labels)) = workload::read(object, &index, cx)? {
            let number = deployment.add(workload, cx)?;
            pods.add(number, object, labels);
            by_name.entry(&*object.base_name).or_default().push((object, number));
            // Knative makes the Service itself.
            if object.kind() == "Service" {
                object.add_hosts(&[number], &mut deployment);
            }
        } else {
            operators::add(object, &mut deployment, cx)?;
        }
    }
    for object in objects {
        match object.kind() {
            "Service" => add_service(object, &pods, &mut deployment, cx)?,
            "HorizontalPodAutoscaler" => {
                let Some(least) = object.node.at("spec.minReplicas") else { continue };
                let named = by_name.get(object.node.text_at("spec.scaleTargetRef.name"));
                for &(scaled, number) in named.into_iter().flatten() {
                    cx.spend(8)?;
                    if scaled.is_in(&object.namespace) {
                        deployment.workloads[number].set_replicas(least.text(), &least.place, cx);
                    }
                }
            }
            _ => {}
        }
    }
    routes::add(objects, &mut deployment, cx)?;
    policies::add(objects, &pods, &mut deployment, cx)?;
    Ok(deployment)
}

fn add_service(
    service: &Object,
    pods: &Pods,
    deployment: &mut Deployment,
    cx: &mut Context,
) -> Result<()> {
    let selector = service.node.entries_at("spec.selector");
    let outside = service.node.text_at("spec.externalName");
    let workloads = if !outside.is_empty() && !outside.contains(".svc") {
        let outside = Workload { kind: Kind::External, ..service.workload() };
        vec![deployment.add(outside, cx)?]
    } else if selector.is_empty() {
        return Ok(());
    } else {
        let selected = pods.matching(selector, &[], cx)?.into_iter();
        selected
            .filter(|pod| pod.object.is_in(&service.namespace))
            .map(|pod| pod.workload)
            .collect()
    };
    service.add_hosts(&workloads, deployment);
    Ok(())
}
