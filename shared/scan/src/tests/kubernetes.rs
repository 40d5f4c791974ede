use charrette_proto::diagram::v1::Kind;

use super::*;

fn manifests(parts: &[String]) -> System {
    scanned(&[("all.yaml", &parts.concat())])
}

#[test]
fn a_host_is_a_service_and_stands_for_the_workloads_that_it_selects() {
    let front = object("Service", "front", "spec: {selector: {app: api}}");
    let system = manifests(&[app("web", "", &calls("http://front")), app("api", "", ""), front]);
    assert_eq!(links(&system), ["web>api"]);
    assert_eq!(place_of_link(&system, "web", "api"), "all.yaml:5");
    assert_eq!(component(&system, "api").place.line, 12);
}

#[test]
fn names_resolve_as_in_a_cluster() {
    for (address, expected) in [
        ("db:5432", "web>shop/db"),
        ("db.blog", "web>blog/db"),
        ("DB.blog.svc.cluster.local:5432", "web>blog/db"),
        ("db-0.db:5432", "web>shop/db"),
        ("db-0.db.blog.svc", "web>blog/db"),
        ("db.other.svc", ""),
        ("https://grafana.com", ""),
        ("https://api.grafana.net", ""),
    ] {
        let others = [app("db", "shop", ""), app("db", "blog", ""), app("grafana", "", "")];
        let system = manifests(&[app("web", "shop", &calls(address)), others.concat()]);
        assert_eq!(links(&system).join(" "), expected, "{address}");
        assert_eq!(component(&system, "blog/db").group, "blog");
    }
}

#[test]
fn settings_come_from_config_maps_secrets_and_arguments() {
    let container = "envFrom: [{configMapRef: {name: api}}], args: ['--bus=$(BUS):4222'], \
        env: [{name: STORE, valueFrom: {secretKeyRef: {name: api, key: url}}}]";
    let system = manifests(&[
        object("ConfigMap", "api", "data: {CACHE_HOST: cache, BUS: nats}"),
        // postgres://u:p@db/x
        object(
            "Secret",
            "api",
            "data: {url: cG9zdGdyZXM6Ly91OnBAZGIveA==, unused: aHR0cDovL3dlYg==}",
        ),
        app("api", "", container),
        ["cache", "db", "nats", "web"].map(|name| app(name, "", "")).concat(),
    ]);
    assert_eq!(links(&system), ["api>cache", "api>db", "api>nats"]);
    assert_eq!(place_of_link(&system, "api", "cache"), "all.yaml:4");
}

#[test]
fn routes_lead_from_one_entrance_for_each_controller() {
    let ingress = |name: &str| {
        let path = format!("{{path: /{name}, backend: {{service: {{name: {name}}}}}}}");
        object("Ingress", name, &format!("spec: {{rules: [{{http: {{paths: [{path}]}}}}]}}"))
    };
    let system = manifests(&[
        ["web", "api", "admin"].map(|name| app(name, "", "")).concat(),
        ingress("web"),
        ingress("api"),
        object(
            "HTTPRoute",
            "r",
            "spec: {parentRefs: [{name: edge}], rules: [{backendRefs: [{name: admin}]}]}",
        ),
        object(
            "VirtualService",
            "v",
            "spec: {gateways: [mesh, edge], http: [{route: [{destination: {host: api}}]}]}",
        ),
    ]);
    assert_eq!(links(&system), ["edge>admin", "edge>api", "ingress>api", "ingress>web"]);
    assert_eq!(component(&system, "ingress").kind, Kind::Gateway);
    assert_eq!(system.links[0].label, "/web");
}

#[test]
fn a_policy_is_weak_evidence_and_only_if_it_picks_out_workloads() {
    let policy = |own: &str, rule: &str| {
        object("NetworkPolicy", "p", &format!("spec: {{podSelector: {own}, {rule}}}"))
    };
    let only = |name: &str| format!("{{matchLabels: {{app: {name}}}}}");
    let all = "{matchExpressions: [{key: app, operator: Exists}]}";
    let system = manifests(&[
        ["web", "api", "db"].map(|name| app(name, "", "")).concat(),
        policy(&only("api"), &format!("ingress: [{{from: [{{podSelector: {}}}]}}]", only("web"))),
        policy(&only("api"), &format!("egress: [{{to: [{{podSelector: {}}}]}}]", only("db"))),
        policy("{}", &format!("ingress: [{{from: [{{podSelector: {}}}]}}]", only("db"))),
        policy(&only("web"), &format!("ingress: [{{from: [{{podSelector: {all}}}]}}]")),
    ]);
    assert_eq!(links(&system), ["api?db", "web?api"]);
}

#[test]
fn jobs_autoscalers_operators_and_outside_names_are_understood() {
    let pod = format!("{{spec: {{containers: [{{image: x, {}}}]}}}}", calls("orders-rw,bank"));
    let system = manifests(&[
        object(
            "CronJob",
            "report",
            &format!("spec: {{jobTemplate: {{spec: {{template: {pod}}}}}}}"),
        ),
        app("api", "", ""),
        object(
            "HorizontalPodAutoscaler",
            "h",
            "spec: {scaleTargetRef: {name: api}, minReplicas: 4}",
        ),
        object("Service", "bank", "spec: {type: ExternalName, externalName: bank.example}"),
        object("Cluster", "orders", "spec: {instances: 3}").replace("v1", "postgresql.cnpg.io/v1"),
    ]);
    assert_eq!(links(&system), ["report>bank", "report>orders"]);
    let found = ["report", "api", "bank", "orders"].map(|key| component(&system, key));
    let expected = [
        (Kind::Job, None),
        (Kind::Service, Some(4)),
        (Kind::External, None),
        (Kind::Database, Some(3)),
    ];
    assert_eq!(found.map(|it| (it.kind, it.replicas)), expected);
}

#[test]
fn a_listing_in_json_gives_workloads_but_not_the_pods_that_they_made() {
    let pod = r#""spec": {"containers": [{"image": "x"}]}"#;
    let listing = format!(
        r#"{{"apiVersion": "v1", "kind": "List", "items": [
            {{"kind": "Pod", "metadata": {{"name": "alone"}}, {pod}}},
            {{"kind": "Pod", "metadata": {{"name": "api-x1", "ownerReferences": [{{}}]}}, {pod}}}]}}"#
    );
    assert_eq!(keys(&scanned(&[("", &listing)])), ["alone"]);
}

#[test]
fn a_chart_is_not_read_and_its_warning_gives_the_command() {
    let system = scanned(&[
        ("deploy/shop/Chart.yaml", "apiVersion: v2\nname: shop"),
        ("deploy/shop/charts/db/Chart.yaml", "apiVersion: v2\nname: db"),
        ("deploy/shop/templates/api.yaml", "apiVersion: v1\nkind: Pod\n{{- if .Values.x }}"),
    ]);
    assert_warns(&system, "Run `helm template ./deploy/shop | charrette scan -`.");
    assert_warns(&system, "Nothing that runs was found.");
    assert_eq!(system.warnings.len(), 2);
}

#[test]
fn objects_that_are_not_parted_by_dashes_get_a_warning() {
    let joined = app("web", "", "").replace("---\n", "");
    assert_warns(&scanned(&[("web.yaml", &joined)]), "Put `---` between them");
}
