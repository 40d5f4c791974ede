//! What a service is, going by its container image.

use charrette_diagram::look;
use charrette_proto::diagram::v1::{Kind, Node, Role};

/// The kind, technology and look of a service that runs an image, such as `bitnami/redis:7`.
pub fn node(image: &str) -> Node {
    let known = charrette_catalogue::image(image);
    let (kind, role, sort) = known.map_or((Kind::Service, Role::Compute, "Service"), |it| {
        (it.kind.to_proto(), it.role, it.kicker)
    });
    let technology = known.and_then(|it| it.technology).map(|it| it.name.as_str());
    Node {
        kind: kind.into(),
        technology: technology.unwrap_or_default().to_owned(),
        kicker: technology.unwrap_or(sort).to_owned(),
        role: role.into(),
        shape: look::shape_for(role, sort).into(),
        ..Node::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_image_is_known_by_its_name_whatever_its_registry_and_tag() {
        for (image, kind, technology) in [
            ("registry.example:5000/bitnami/redis:7@sha256:ab", Kind::Cache, "Redis"),
            ("confluentinc/cp-kafka", Kind::Stream, "Kafka"),
            ("provectuslabs/kafka-ui", Kind::Observability, ""),
            ("grafana/loki:3", Kind::Observability, "Loki"),
            ("mcr.example/mssql/server:2022", Kind::Database, "SQL Server"),
            ("example/shop:postgres", Kind::Service, ""),
            ("example/redistribute", Kind::Service, ""),
        ] {
            let found = node(image);
            assert_eq!((found.kind(), &*found.technology), (kind, technology), "{image}");
        }
    }
}
