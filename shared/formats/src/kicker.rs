//! The kicker of a component that was drawn as an icon.

use charrette_catalogue::{kind_of, kind_of_label, sort_of, stencil_named};
use charrette_diagram::names;
use charrette_proto::diagram::v1::{Kind, Node};

/// Chooses one that adds to the label: "S3" over "Photos", but "Object store" over "Amazon S3".
pub fn choose(node: &mut Node) {
    if !node.kicker.is_empty() {
        return;
    }
    let (label, kind) = (names::key(&node.label), kind_of(node.kind()));
    let product = match node.technology.as_str() {
        "" => stencil_named(&label).and_then(|it| it.technology).unwrap_or_default(),
        technology => technology,
    };
    let broad = match kind {
        // An icon that names no product may as well be a disk as a bucket.
        _ if node.kind() == Kind::ObjectStore && product.is_empty() => "Storage",
        kind => kind.map_or("", |it| &it.kicker),
    };
    if node.technology.is_empty() && label == names::key(broad) && kind_of_label(&label) == kind {
        // A stated kind always shows as a kicker, and this label tells the kind by itself.
        node.set_kind(Kind::Unspecified);
    } else if node.technology.is_empty() || repeats(product, &node.label) {
        node.kicker = sort_of(product, kind).unwrap_or(broad).to_owned();
    } else {
        node.kicker = node.technology.clone();
    }
}

/// Whether the label already has the kicker's words.
pub fn repeats(kicker: &str, label: &str) -> bool {
    let [kicker, label] = [kicker, label].map(|text| format!(" {} ", names::key(text)));
    label.contains(&kicker)
}
