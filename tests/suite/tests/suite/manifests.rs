//! The Kubernetes manifests start the services that they describe.

use std::{collections::BTreeMap, fs, process::Command};

use charrette_runtime::Service;
use charrette_store::testing::TestDatabase;
use charrette_suite::{Api, Ports, Process, Setup, command, items, text};
use serde_json::Value;
use tonic::transport::Channel;
use tonic_health::pb::{
    HealthCheckRequest, health_check_response::ServingStatus, health_client::HealthClient,
};

fn read(file: &str) -> String {
    fs::read_to_string(format!("{}/../../k8s/base/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

struct Manifest {
    container: Value,
    service: Value,
}

fn manifest(service: Service) -> Manifest {
    let file = format!("{}.yaml", service.name().trim_start_matches("charrette-"));
    let documents: Vec<Value> = serde_saphyr::from_str_multiple(&read(&file)).unwrap();
    let of_kind = |kind| documents.iter().find(|document| document["kind"] == kind).unwrap();
    let container = of_kind("Deployment")["spec"]["template"]["spec"]["containers"][0].clone();
    Manifest { container, service: of_kind("Service").clone() }
}

/// The container's own command and variables, with only what a cluster would supply filled in.
fn pod(service: Service, ports: &Ports, secrets: &BTreeMap<&str, String>) -> Command {
    let container = manifest(service).container;
    let mut addresses = BTreeMap::new();
    for (port, index) in items(&container["ports"]).iter().zip([0, Service::ALL.len()]) {
        let loopback = ports.address(service as usize + index).to_string();
        addresses.insert(format!("0.0.0.0:{}", port["containerPort"]), loopback);
    }
    for peer in Service::ALL {
        let Manifest { service, .. } = manifest(peer);
        let (name, port) =
            (text(&service["metadata"]["name"]), &service["spec"]["ports"][0]["port"]);
        addresses.insert(format!("{name}:{port}"), ports.address(peer as usize).to_string());
    }
    let on_loopback = |value: &Value| {
        let (prefix, address) = text(value).rsplit_once(['=', '/']).unwrap();
        format!("{}{}", &text(value)[..=prefix.len()], addresses[address])
    };

    let mut pod = command(text(&container["command"][0]));
    pod.args(items(&container["args"]).iter().map(on_loopback));
    let settings = read("settings.env");
    pod.envs(
        settings.lines().filter(|it| !it.starts_with('#')).filter_map(|it| it.split_once('=')),
    );
    for variable in items(&container["env"]) {
        let value = match variable["valueFrom"]["secretKeyRef"]["key"].as_str() {
            Some(key) => secrets[key].clone(),
            None => on_loopback(&variable["value"]),
        };
        pod.env(text(&variable["name"]), value);
    }
    pod
}

#[tokio::test]
async fn services_start_from_the_manifests_own_arguments_and_variables() {
    let (ports, database) = (Ports::claim(), TestDatabase::new().await.unwrap());
    let sqlite = format!("sqlite://{}/all.sqlite", database.args.data_folder().unwrap().display());
    let secrets = BTreeMap::from([
        ("service-token", Setup::SERVICE_TOKEN.to_owned()),
        ("jwt-secret", Setup::JWT_SECRET.to_owned()),
        ("database-url", database.args.database_url.clone().unwrap_or(sqlite)),
    ]);
    let mut pods = Service::ALL.map(|service| Process::spawn(pod(service, &ports, &secrets)));
    let api = Api::new(&ports.url(0));
    api.wait_until_ready(&mut pods[0]).await;

    let chat = api.as_user("ana").chat_in_new_room().await;
    chat.say("a URL shortener").await;
    chat.skip().await;
    assert_eq!(chat.generate().await["reply"]["kind"], "MESSAGE_KIND_RESULT");

    for service in Service::ALL {
        let Manifest { container, .. } = manifest(service);
        let probe = &container["readinessProbe"];
        if let Some(path) = probe["httpGet"]["path"].as_str() {
            assert_eq!(api.get(path).await.status, 200);
        } else {
            assert_eq!(probe["grpc"]["port"], container["ports"][0]["containerPort"]);
            let channel = Channel::from_shared(ports.url(service as usize)).unwrap().connect_lazy();
            let health = HealthClient::new(channel).check(HealthCheckRequest::default()).await;
            assert_eq!(health.unwrap().into_inner().status(), ServingStatus::Serving);
        }
        let metrics = Api::new(&ports.url(service as usize + Service::ALL.len()));
        assert_eq!(metrics.get("/metrics").await.status, 200);
    }
}
