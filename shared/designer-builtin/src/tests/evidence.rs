//! What technologies and neighbouring words say about a request.

use super::{Chat, has, parts};

/// Checks parts of names that a valid plan must and must not have.
#[track_caller]
fn check(request: &str, present: &[&str], absent: &[&str]) -> Chat {
    let mut chat = Chat::new();
    let plan = chat.plan_for(request);
    let fits = present.iter().all(|it| has(&plan, it)) && !absent.iter().any(|it| has(&plan, it));
    assert!(fits, "{request}: {:?}", parts(&plan));
    assert_eq!(chat.problems(), [""; 0], "{request}");
    chat
}

#[test]
fn technologies_are_evidence_for_an_archetype() {
    check(
        "GitLab CI pipeline that builds Docker images, scans with Trivy and deploys with ArgoCD to Kubernetes",
        &["Build Job on GitLab CI", "Security Scan on Trivy", "CD Deployer on Argo CD"],
        &["Upload", "Service"],
    );
    check("Jenkins, Pytest and Spinnaker", &["Unit Test Job on Pytest"], &[]);
    check("a nightly data pipeline with Dagster and dbt", &["Raw Data Lake"], &[]);
    check("Filebeat, Loki and Grafana", &["Log Store on Loki", "Alert Manager"], &[]);
    check(
        "an IoT backend with firmware updates and a mobile app, Azure IoT Hub and Cosmos DB",
        &["Rules Engine", "Device DB on Cosmos DB", "Firmware Bucket"],
        &["Event Bus"],
    );
}

#[test]
fn tools_do_not_displace_the_product_that_they_serve() {
    check("a kennel app deployed with Jenkins and Terraform", &["Kennel DB"], &["Staging"]);
    check("a kennel system with Prometheus and Grafana", &["Kennel DB"], &["Alert Manager"]);
    let mut chat = Chat::new();
    chat.say("build a marketplace");
    assert!(!has(&chat.plan_for("Jenkins and Terraform"), "Staging"));
}

#[test]
fn a_technology_fills_a_slot_of_another_kind_before_it_brings_its_own() {
    check(
        "log aggregation with Fluent Bit and OpenSearch",
        &["Log Store on OpenSearch"],
        &["Search Service"],
    );
    check("a shop with OpenSearch", &["Search Index on OpenSearch"], &[]);
}

#[test]
fn every_stream_in_a_new_design_is_consumed() {
    let links = check("a kennel app with Kafka", &[], &[]).links();
    assert!(links.iter().any(|it| it.starts_with("Event Stream ~>")), "{links:?}");
    let links = check("log aggregation with Kafka", &[], &["Event Worker"]).links();
    assert!(links.contains(&"Event Stream ~> Central Collector".to_owned()), "{links:?}");
}

#[test]
fn a_capability_is_a_whole_system_only_when_it_is_the_product() {
    check("feature flag service with SDK streaming updates and an admin UI", &["SDK Clients"], &[]);
    check("a shop with feature flags", &["Storefront", "Flag Service"], &["SDK Clients"]);
}

#[test]
fn what_is_ingested_has_a_way_in() {
    check(
        "a lab system that ingests HL7 messages through Mirth and shows results to doctors",
        &["Interface Engine on HL7, Mirth"],
        &["Appointment"],
    );
    check("a CRM that ingests EDI", &["Inbound Adapter on EDI", "Inbound Queue"], &[]);
}

#[test]
fn a_company_beside_sign_in_is_an_identity_provider() {
    for form in ["Google login", "Google or Apple sign-in", "sign in with GitHub and Google"] {
        check(&format!("a shop with {form}"), &["Google Login"], &["Repository"]);
    }
}

#[test]
fn a_feature_that_the_archetype_includes_needs_no_service() {
    check("chat app with group rooms and typing indicators", &["Chat Service"], &["Room"]);
}

#[test]
fn integration_with_a_named_system_is_not_webhooks() {
    for form in ["SAP integration", "an integration with SAP"] {
        check(&format!("a shop with {form}"), &[" on SAP"], &["Webhook"]);
    }
    check("a shop with third-party integrations", &["Webhook Dispatcher"], &[]);
}

#[test]
fn a_comma_closes_a_denial() {
    check("A shop. Use RabbitMQ, not Kafka, and MySQL.", &["RabbitMQ", "MySQL"], &["Kafka"]);
}

#[test]
fn what_an_accessory_is_for_is_not_the_product() {
    check("a Flask API with MySQL and Memcached for tokens", &["Memcached"], &["Token"]);
    check("an app with MongoDB for recipes and Flask", &["Recipe Service"], &[]);
}

#[test]
fn who_takes_part_does_not_say_what_the_product_is() {
    check("Design a key cabinet where couriers collect keys", &["Key Service"], &["Menu"]);
}

#[test]
fn alerting_beside_monitoring_is_for_operators() {
    check("a shop with monitoring and alerting", &["Metrics Store", "Pager"], &["Notification"]);
    check("a shop with price alerts", &["Notification"], &["Pager"]);
}
