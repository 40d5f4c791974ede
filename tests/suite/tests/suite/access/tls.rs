//! Mutual TLS between the services.

use std::fs;

use charrette_runtime::Service;
use charrette_suite::{Setup, Socket};
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use tonic::transport::{Certificate, Channel, ClientTlsConfig, Identity};
use tonic_health::pb::{HealthCheckRequest, health_client::HealthClient};

#[tokio::test]
async fn services_talk_over_mutual_tls_and_refuse_a_caller_without_a_certificate() {
    let mut params = CertificateParams::default();
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    params.distinguished_name.push(DnType::CommonName, "Test authority");
    let authority = CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap();
    let key = KeyPair::generate().unwrap();
    let names = CertificateParams::new(["127.0.0.1".to_owned()]).unwrap();
    let certificate = names.signed_by(&key, &authority).unwrap().pem();

    let folder = tempfile::tempdir().unwrap();
    let mut setup = Setup::new().sign_in().env("CHARRETTE_READ_TIMEOUT", "2s");
    for (variable, pem) in [
        ("CHARRETTE_TLS_CERT", &certificate),
        ("CHARRETTE_TLS_KEY", &key.serialize_pem()),
        ("CHARRETTE_TLS_CA", &authority.pem()),
        ("CHARRETTE_TLS_CLIENT_CA", &authority.pem()),
    ] {
        let path = folder.path().join(variable);
        fs::write(&path, pem).unwrap();
        setup = setup.env(variable, path.display());
    }
    let cluster = setup.cluster(1).await;

    let chat = cluster.api(0).as_user("ana").chat_in_new_room().await;
    assert_eq!(chat.say("hello").await["status"], "TURN_STATUS_COMPLETE");

    let is_served = async |tls: ClientTlsConfig| {
        let url = cluster.url(Service::Canvas, 0).replace("http:", "https:");
        let channel = Channel::from_shared(url).unwrap().tls_config(tls).unwrap().connect_lazy();
        HealthClient::new(channel).check(HealthCheckRequest::default()).await.is_ok()
    };
    let trusting = ClientTlsConfig::new().ca_certificate(Certificate::from_pem(authority.pem()));
    let identity = Identity::from_pem(&certificate, key.serialize_pem());
    assert!(is_served(trusting.clone().identity(identity)).await);
    assert!(!is_served(trusting).await);

    let start_of_a_handshake = b"\x16\x03\x01";
    let stalled = Socket::send(&cluster.url(Service::Canvas, 0), start_of_a_handshake).await;
    assert_eq!(stalled.until_closed().await, "");
}
