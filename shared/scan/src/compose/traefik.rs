//! Traefik's routes, which are labels on the services behind it.

use charrette_proto::diagram::v1::Evidence;

use crate::{
    context::{Context, Result},
    deployment::{Call, Deployment},
    names,
    system::Place,
    yaml::Node,
};

/// The place of the label that asks for a route to this service, if one does.
pub fn route(service: &Node) -> Option<Place> {
    let lists = ["labels", "deploy.labels"].into_iter().filter_map(|path| service.at(path));
    let labels = lists.flat_map(|list| {
        let mapped = list.entries().iter().map(|(name, it)| (&**name, it.text(), it));
        let listed = list
            .items()
            .iter()
            .filter_map(|it| it.text().split_once('=').map(|(name, value)| (name, value, it)));
        mapped.chain(listed)
    });
    let own: Vec<_> = labels.filter(|(name, ..)| name.starts_with("traefik.")).collect();
    let is_off = own.iter().any(|(name, value, _)| (*name, *value) == ("traefik.enable", "false"));
    own.first().filter(|_| !is_off).map(|(.., label)| label.place.clone())
}

/// `routed` are the workloads that have a [`route`].
pub fn add_calls(
    routed: Vec<(usize, Place)>,
    deployment: &mut Deployment,
    cx: &mut Context,
) -> Result<()> {
    let proxy = deployment.workloads.iter().position(|it| names::of_image(&it.image) == "traefik");
    let Some(from) = proxy else { return Ok(()) };
    routed.into_iter().try_for_each(|(to, place)| {
        let call = Call { from, to, label: String::new(), evidence: Evidence::Direct, place };
        deployment.add_call(call, cx)
    })
}
