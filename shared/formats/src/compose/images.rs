//! How a service is drawn, going by its container image.

use charrette_proto::diagram::v1::Role;

/// The role and kicker of a service that runs an image, such as `docker.io/bitnami/redis:7`.
pub fn classify(image: &str) -> (Role, &'static str) {
    let known = charrette_catalogue::image(image);
    known.map_or((Role::Compute, "Service"), |image| (image.role, image.kicker))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_image_is_known_by_its_name_whatever_its_registry_and_tag() {
        for (image, kicker) in [
            ("registry.example:5000/bitnami/redis:7@sha256:ab", "Cache"),
            ("confluentinc/cp-kafka", "Event stream"),
            ("provectuslabs/kafka-ui", "Dashboard"),
            ("grafana/loki:3", "Logging"),
            ("mcr.example/mssql/server:2022", "Database"),
            ("example/shop:postgres", "Service"),
            ("example/redistribute", "Service"),
        ] {
            assert_eq!(classify(image).1, kicker, "{image}");
        }
    }
}
