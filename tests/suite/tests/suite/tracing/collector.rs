//! An OTLP collector, over gRPC or HTTP, that keeps what it is sent.

use std::{
    collections::BTreeMap,
    io::Read,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use axum::{Router, body::Bytes, http::HeaderMap, routing::post};
use charrette_suite::{Setup, eventually};
use flate2::read::GzDecoder;
use opentelemetry_proto::tonic::{
    collector::trace::v1::{
        ExportTraceServiceRequest, ExportTraceServiceResponse,
        trace_service_server::{TraceService, TraceServiceServer},
    },
    common::v1::{KeyValue, any_value::Value},
};
use parking_lot::Mutex;
use prost::Message;
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use tonic::{
    Request, Response,
    codec::CompressionEncoding::Gzip,
    service::Routes,
    transport::{Identity, Server, ServerTlsConfig, server::TcpIncoming},
};

#[derive(Clone, Debug)]
pub struct Span {
    pub service: String,
    pub name: String,
    pub trace_id: String,
    pub id: String,
    pub parent_id: String,
    pub attributes: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default)]
pub struct Collector {
    url: String,
    spans: Arc<Mutex<Vec<Span>>>,
    saw_gzip: Arc<AtomicBool>,
}

impl Collector {
    pub async fn start() -> Self {
        Self::serve("http", Server::builder())
    }

    /// A collector at an `https://` URL, and the PEM authority that signed its certificate.
    pub fn start_with_tls() -> (Self, String) {
        let mut params = CertificateParams::default();
        params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        params.distinguished_name.push(DnType::CommonName, "Test authority");
        let authority = CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap();
        let key = KeyPair::generate().unwrap();
        let names = CertificateParams::new(["127.0.0.1".to_owned()]).unwrap();
        let certificate = names.signed_by(&key, &authority).unwrap().pem();

        let identity = Identity::from_pem(certificate, key.serialize_pem());
        let server = Server::builder().tls_config(ServerTlsConfig::new().identity(identity));
        (Self::serve("https", server.unwrap()), authority.pem())
    }

    fn serve(scheme: &str, server: Server) -> Self {
        let incoming = TcpIncoming::bind("127.0.0.1:0".parse().unwrap()).unwrap();
        let url = format!("{scheme}://{}", incoming.local_addr().unwrap());
        let collector = Self { url, ..Self::default() };

        let over_http = collector.clone();
        let export = async move |headers: HeaderMap, body: Bytes| {
            let mut plain = Vec::new();
            if over_http.note_encoding(&headers, "content-encoding") {
                GzDecoder::new(&body[..]).read_to_end(&mut plain).unwrap();
            } else {
                plain = body.into();
            }
            over_http.keep(Message::decode(&plain[..]).unwrap());
        };
        let grpc = TraceServiceServer::new(collector.clone()).accept_compressed(Gzip);
        let grpc = Routes::new(grpc).into_axum_router();
        let routes = Routes::from(Router::new().route("/v1/traces", post(export)).merge(grpc));
        tokio::spawn(server.accept_http1(true).add_routes(routes).serve_with_incoming(incoming));
        collector
    }

    /// Whether any export was compressed.
    pub fn saw_gzip(&self) -> bool {
        self.saw_gzip.load(Ordering::Relaxed)
    }

    /// Returns whether `header` says gzip.
    fn note_encoding(&self, headers: &HeaderMap, header: &str) -> bool {
        let is_gzip = headers.get(header).is_some_and(|encoding| encoding == "gzip");
        self.saw_gzip.fetch_or(is_gzip, Ordering::Relaxed);
        is_gzip
    }

    /// Settings that export here, by `grpc` or `http/protobuf`, without delay.
    pub fn setup(&self, protocol: &str) -> Setup {
        Setup::new()
            .env("OTEL_EXPORTER_OTLP_ENDPOINT", &self.url)
            .env("OTEL_EXPORTER_OTLP_PROTOCOL", protocol)
            .env("OTEL_BSP_SCHEDULE_DELAY", 20)
    }

    /// A trace's spans, once `is_complete` says so.
    pub async fn trace(&self, id: &str, is_complete: impl Fn(&[Span]) -> bool) -> Vec<Span> {
        eventually("the trace to arrive", || async {
            let mut spans = self.spans.lock().clone();
            spans.retain(|span| span.trace_id == id);
            is_complete(&spans).then_some(spans)
        })
        .await
    }

    fn keep(&self, request: ExportTraceServiceRequest) {
        for batch in request.resource_spans {
            let service = as_text(batch.resource.unwrap().attributes)["service.name"].clone();
            let spans = batch.scope_spans.into_iter().flat_map(|scope| scope.spans);
            self.spans.lock().extend(spans.map(|span| Span {
                service: service.clone(),
                name: span.name,
                trace_id: hex(&span.trace_id),
                id: hex(&span.span_id),
                parent_id: hex(&span.parent_span_id),
                attributes: as_text(span.attributes),
            }));
        }
    }
}

#[tonic::async_trait]
impl TraceService for Collector {
    async fn export(
        &self,
        request: Request<ExportTraceServiceRequest>,
    ) -> tonic::Result<Response<ExportTraceServiceResponse>> {
        self.note_encoding(request.metadata().as_ref(), "grpc-encoding");
        self.keep(request.into_inner());
        Ok(Response::new(ExportTraceServiceResponse::default()))
    }
}

fn as_text(attributes: Vec<KeyValue>) -> BTreeMap<String, String> {
    let pair = |attribute: KeyValue| match attribute.value.and_then(|value| value.value) {
        Some(Value::StringValue(text)) => (attribute.key, text),
        Some(Value::IntValue(number)) => (attribute.key, number.to_string()),
        other => (attribute.key, format!("{other:?}")),
    };
    attributes.into_iter().map(pair).collect()
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
