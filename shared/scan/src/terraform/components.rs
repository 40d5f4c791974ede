//! The components and links of one deployment.

use std::collections::HashSet;

use charrette_catalogue::{self as catalogue, Image, terraform::words};
use charrette_proto::diagram::v1::{Delivery, Evidence, Kind};

use super::{
    evaluate::Resource,
    graph::Graph,
    links::{ApiCall, links},
    names::{name, title},
    source::is_unknown,
    value::Value,
};
use crate::system::{Component, Link, System};

pub fn draw(graph: &Graph) -> System {
    let (links, api_calls) = links(graph);
    let mut system = System { links, ..System::default() };
    let apis: Vec<_> = api_calls.into_iter().map(|call| api(graph, call)).collect();
    system.links.extend(apis.iter().map(|(_, link)| link.clone()));

    let linked: HashSet<_> = system.links.iter().flat_map(|it| [&*it.from, &*it.to]).collect();
    let supporting: HashSet<_> = graph
        .ids()
        .map(|id| graph.resource(id))
        .flat_map(|it| graph.mentions(&it.select(&it.rule.support), |rule, _| rule.kind.is_some()))
        .flat_map(|mention| graph.components(mention.id))
        .collect();
    for id in graph.ids().filter(|&id| graph.is_component(id)) {
        let (address, resource) = (graph.address(id), graph.resource(id));
        let component = component(address, resource);
        let is_optional = match is_unknown(resource.rule) {
            true => component.kind == Kind::Unspecified,
            false => resource.rule.optional || resource.is_lookup || supporting.contains(&id),
        };
        if !is_optional || linked.contains(address) {
            system.components.push(component);
        }
    }
    name(&mut system.components);
    let mut keys = HashSet::new();
    system
        .components
        .extend(apis.into_iter().map(|it| it.0).filter(|it| keys.insert(it.key.clone())));

    system
}

fn component(address: &str, resource: &Resource) -> Component {
    let rule = resource.rule;
    let texts = |paths| -> Vec<String> {
        resource.select(paths).iter().flat_map(Value::texts).map(str::to_lowercase).collect()
    };
    let engine = texts(&rule.engine).iter().find_map(|engine| {
        words().engines.iter().find(|(word, _)| engine.contains(*word)).map(|(_, it)| it.as_str())
    });
    // A well-known image, such as a database's, says more than the platform that runs it.
    let image = texts(&rule.images).first().and_then(|image| well_known(image));
    let technology = image.and_then(|it| it.technology).map(|it| it.name.as_str());
    let technology = technology.or(engine).unwrap_or(&rule.technology);
    let kind = image.map(|it| it.kind).or(rule.kind);
    let kind = kind.or_else(|| catalogue::kind_of_label(&resource.kind.replace('-', " ")));
    let replicas = resource.select(&rule.replicas).iter().find_map(Value::as_number);
    let responsibility = match resource.instances.len() {
        _ if resource.is_lookup => "Managed elsewhere.".to_owned(),
        count if count > 1 && replicas.is_none() => format!("Stands for {count} instances."),
        _ => String::new(),
    };
    Component {
        key: address.to_owned(),
        // `name` replaces this unless the labels say nothing.
        name: if technology.is_empty() { title(&resource.kind) } else { String::new() },
        kind: kind.map_or(Kind::Unspecified, |kind| kind.to_proto()),
        technology: technology.to_owned(),
        responsibility,
        replicas: replicas.map(|it| it as u32).filter(|&it| it > 0),
        place: resource.place.clone(),
        ..Component::default()
    }
}

/// `postgres:17` is a database, and `todo-api-postgres` is not.
fn well_known(reference: &str) -> Option<Image> {
    let name = reference.rsplit('/').next()?.split([':', '@']).next()?;
    let image = catalogue::image(name)?;
    image.technology?.images.iter().any(|own| own == name).then_some(image)
}

fn api(graph: &Graph, call: ApiCall) -> (Component, Link) {
    let key = format!("api.{}", call.service);
    let link = Link {
        from: graph.address(call.from).to_owned(),
        to: key.clone(),
        delivery: Delivery::Sync,
        evidence: if call.is_vague { Evidence::Weak } else { Evidence::Direct },
        place: call.place.clone(),
        ..Link::default()
    };
    let component = Component {
        key,
        name: call.technology.to_owned(),
        kind: Kind::External,
        technology: call.technology.to_owned(),
        place: call.place,
        ..Component::default()
    };
    (component, link)
}
