//! The ways in from outside: Ingresses, and the routes of gateways.

use std::collections::{HashMap, HashSet};

use charrette_proto::diagram::v1::{Evidence, Kind};
use indexmap::{IndexMap, IndexSet};

use super::object::Object;
use crate::{
    context::{Context, ITEM_BYTES, Result},
    deployment::{Call, Deployment, Workload},
    yaml::Node,
};

/// More paths than this make a label too long to read.
const MAX_PATHS: usize = 3;

/// A route from an entrance to a Service.
struct Route<'a> {
    /// A gateway's name, or for an Ingress the name of its controller.
    entrance: String,
    /// The setting that names the Service.
    service: &'a Node,
    namespace: &'a str,
    path: &'a str,
}

/// An Ingress only configures a controller, so all those of one class are one component.
pub fn add(objects: &[Object], deployment: &mut Deployment, cx: &mut Context) -> Result<()> {
    let mut services = HashMap::<_, Vec<_>>::new();
    for host in &deployment.hosts {
        let targets = (host.namespace.clone(), host.workloads.clone());
        services.entry(host.name.clone()).or_default().push(targets);
    }
    let taken: HashSet<_> = deployment.workloads.iter().map(|it| it.name.clone()).collect();
    let gateways: HashMap<_, _> =
        objects.iter().filter(|it| it.kind() == "Gateway").map(|it| (&*it.base_name, it)).collect();

    let mut entrances = HashMap::new();
    let mut links = IndexMap::<_, (_, IndexSet<_>)>::new();
    for object in objects {
        for Route { entrance, service, namespace, path } in routes(object, cx)? {
            let mut labels = service.text().split('.');
            let (name, namespace) =
                (labels.next().unwrap_or_default(), labels.next().unwrap_or(namespace));
            let named = services.get(name).map_or(&[][..], Vec::as_slice);
            cx.spend(named.iter().map(|(_, it)| 8 + ITEM_BYTES * it.len()).sum())?;
            let visible = named
                .iter()
                .filter(|(own, _)| own.is_empty() || namespace.is_empty() || own == namespace);
            for &to in visible.flat_map(|(_, workloads)| workloads) {
                let from = match entrances.get(&entrance) {
                    Some(&known) => known,
                    None => {
                        let declared = gateways.get(&*entrance).copied().unwrap_or(object);
                        let ending = if taken.contains(&entrance) { "-gateway" } else { "" };
                        let workload = Workload {
                            name: format!("{entrance}{ending}"),
                            kind: Kind::Gateway,
                            place: declared.node.place.clone(),
                            ..Workload::default()
                        };
                        *entrances.entry(entrance.clone()).or_insert(deployment.add(workload, cx)?)
                    }
                };
                links.entry((from, to)).or_insert((&service.place, IndexSet::new())).1.insert(path);
            }
        }
    }
    for ((from, to), (place, paths)) in links {
        let mut shown: Vec<_> =
            paths.into_iter().filter(|path| !matches!(*path, "" | "/" | "/*")).collect();
        if shown.len() > MAX_PATHS {
            shown.splice(MAX_PATHS.., ["…"]);
        }
        let (label, place) = (shown.join(", "), place.clone());
        deployment.add_call(Call { from, to, label, evidence: Evidence::Direct, place }, cx)?;
    }
    Ok(())
}

fn routes<'a>(object: &'a Object, cx: &mut Context) -> Result<Vec<Route<'a>>> {
    let (node, mut routes) = (&object.node, Vec::new());
    // Every rule is read again for each of its gateways.
    let gateways = node.items_at("spec.parentRefs").len() + node.items_at("spec.gateways").len();
    if gateways > 1 {
        cx.spend(gateways * node.bytes())?;
    }
    let mut add = |entrance: &str, backend: &'a Node, key: &str, path: &'a str| {
        let namespace = backend.get("namespace").map_or(&*object.namespace, Node::text);
        let route = |service| Route { entrance: entrance.to_owned(), service, namespace, path };
        routes.extend(backend.at(key).map(route));
        cx.spend(ITEM_BYTES + entrance.len() + path.len())
    };
    let first = |rule: &'a Node, list: &str, path: &str| {
        rule.items_at(list).first().map_or("", |it| it.text_at(path))
    };
    match object.kind() {
        "Ingress" => {
            let class = node.text_at("spec.ingressClassName").split('.').next().unwrap_or_default();
            let entrance =
                if class.is_empty() { "ingress".into() } else { format!("ingress-{class}") };
            let paths = node.items_at("spec.rules").iter().flat_map(|it| it.items_at("http.paths"));
            for rule in paths.chain(node.get("spec")) {
                if let Some(backend) = rule.get("backend").or(rule.get("defaultBackend")) {
                    add(&entrance, backend, "service.name", rule.text_at("path"))?;
                    add(&entrance, backend, "serviceName", rule.text_at("path"))?;
                }
            }
        }
        "HTTPRoute" | "GRPCRoute" | "TCPRoute" | "TLSRoute" | "UDPRoute" => {
            // A route whose parent is a Service steers traffic inside a mesh.
            let parents = node.items_at("spec.parentRefs").iter();
            for parent in parents.filter(|it| matches!(it.text_at("kind"), "" | "Gateway")) {
                for rule in node.items_at("spec.rules") {
                    for backend in rule.items_at("backendRefs") {
                        add(
                            parent.text_at("name"),
                            backend,
                            "name",
                            first(rule, "matches", "path.value"),
                        )?;
                    }
                }
            }
        }
        "VirtualService" => {
            for gateway in node.items_at("spec.gateways").iter().filter(|it| it.text() != "mesh") {
                let entrance = gateway.text().rsplit('/').next().unwrap_or_default();
                for rule in
                    ["spec.http", "spec.tcp", "spec.tls"].iter().flat_map(|it| node.items_at(it))
                {
                    for route in rule.items_at("route") {
                        add(
                            entrance,
                            route,
                            "destination.host",
                            first(rule, "match", "uri.prefix"),
                        )?;
                    }
                }
            }
        }
        "IngressRoute" => {
            for service in
                node.items_at("spec.routes").iter().flat_map(|it| it.items_at("services"))
            {
                add("ingress-traefik", service, "name", "")?;
            }
        }
        "Route" => add("router", node, "spec.to.name", node.text_at("spec.path"))?,
        _ => {}
    }
    routes.retain(|route| !route.entrance.is_empty());
    Ok(routes)
}
