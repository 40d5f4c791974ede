//! What well-known container images are.

use charrette_proto::diagram::v1::Role;

/// Registries allow no longer name and tag.
const MAX_NAME_BYTES: usize = 384;

/// A role, a kicker, and the words of an image's name that show them. The first match wins, so
/// the tools that are named after what they serve, such as `kafka-ui`, come first.
const KINDS: &[(Role, &str, &str)] = &[
    (
        Role::Output,
        "Monitoring",
        "exporter prometheus alertmanager cadvisor telegraf netdata datadog",
    ),
    (
        Role::Output,
        "Dashboard",
        "ui grafana kibana dashboard dashboards metabase superset adminer pgadmin pgadmin4 phpmyadmin commander redisinsight kafdrop akhq portainer flower mongo-express",
    ),
    (Role::Output, "Tracing", "jaeger jaegertracing zipkin tempo otel opentelemetry"),
    (Role::Output, "Logging", "loki promtail logstash fluentd fluent filebeat graylog"),
    (Role::Output, "Mail", "mailhog mailpit maildev mailcatcher postfix smtp"),
    (Role::Compute, "Coordination", "zookeeper etcd consul"),
    (Role::Compute, "Identity", "keycloak authelia authentik dex hydra kratos zitadel openldap"),
    (Role::Compute, "Secrets", "vault openbao"),
    (Role::Compute, "Connection pool", "pgbouncer pgpool proxysql"),
    (Role::Entry, "Proxy", "nginx traefik caddy haproxy envoy httpd openresty varnish cloudflared"),
    (Role::Entry, "Gateway", "kong krakend tyk apisix"),
    (Role::Messaging, "Event stream", "kafka redpanda pulsar"),
    (
        Role::Messaging,
        "Message broker",
        "rabbitmq nats activemq artemis mosquitto emqx nsq elasticmq beanstalkd",
    ),
    (Role::Data, "Cache", "redis valkey memcached keydb dragonfly dragonflydb hazelcast"),
    (Role::Data, "Search index", "elasticsearch opensearch solr meilisearch typesense"),
    (Role::Data, "Vector store", "qdrant weaviate milvus chroma chromadb"),
    (Role::Data, "Object store", "minio seaweedfs azurite ceph"),
    (
        Role::Data,
        "Database",
        "postgres postgresql postgis pgvector timescaledb mysql mariadb percona mssql oracle mongo mongodb cassandra scylla cockroach couchdb couchbase neo4j arangodb influxdb clickhouse questdb dynamodb surrealdb rethinkdb",
    ),
];

/// The role and kicker of a service that runs an image, such as `docker.io/bitnami/redis:7`.
pub fn classify(image: &str) -> (Role, &'static str) {
    let name = image.split('@').next().filter(|name| name.len() <= MAX_NAME_BYTES);
    let path = name.unwrap_or_default().to_ascii_lowercase();
    // The name outranks the publisher: `grafana/loki` is no dashboard.
    let mut parts = path.rsplit('/').take(2).map(|part| part.split(':').next().unwrap_or_default());
    let kind_of = |part: &str| {
        let shows = |word: &str| part == word || part.split(['-', '_']).any(|own| own == word);
        KINDS.iter().find(|(.., words)| words.split(' ').any(shows))
    };
    let kind = parts.find_map(kind_of);
    kind.map_or((Role::Compute, "Service"), |&(role, kicker, _)| (role, kicker))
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
