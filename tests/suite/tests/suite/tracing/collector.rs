//! An OTLP collector, over gRPC or HTTP, that keeps what it is sent.

use std::{collections::BTreeMap, sync::Arc};

use axum::{Router, body::Bytes, routing::post};
use charrette_suite::{Setup, eventually};
use opentelemetry_proto::tonic::{
    collector::trace::v1::{
        ExportTraceServiceRequest, ExportTraceServiceResponse,
        trace_service_server::{TraceService, TraceServiceServer},
    },
    common::v1::{KeyValue, any_value::Value},
};
use parking_lot::Mutex;
use prost::Message;
use tokio::net::TcpListener;
use tonic::{Request, Response, service::Routes};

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
}

impl Collector {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let collector = Self { url, ..Self::default() };

        let over_http = collector.clone();
        let export = async move |body: Bytes| over_http.keep(Message::decode(body).unwrap());
        let grpc = Routes::new(TraceServiceServer::new(collector.clone())).into_axum_router();
        let routes = Router::new().route("/v1/traces", post(export)).merge(grpc);
        tokio::spawn(axum::serve(listener, routes).into_future());
        collector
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
