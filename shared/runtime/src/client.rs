//! Clients of the other services.

mod channel;
mod replicas;

use anyhow::Context;
use charrette_proto::{
    agent::v1::agent_service_client::AgentServiceClient,
    canvas::v1::canvas_service_client::CanvasServiceClient,
    model::v1::model_gateway_service_client::ModelGatewayServiceClient,
    session::v1::session_service_client::SessionServiceClient,
};
use http::HeaderValue;

pub use self::channel::Channel;
use self::replicas::Replicas;
use crate::{MAX_MESSAGE_BYTES, Service, TlsArgs};

/// A client of the session service. Clone it for each call.
pub type SessionClient = SessionServiceClient<Channel>;
/// A client of the agent service. Clone it for each call.
pub type AgentClient = AgentServiceClient<Channel>;
/// A client of the canvas service. Clone it for each call.
pub type CanvasClient = CanvasServiceClient<Channel>;
/// A client of the model gateway. Clone it for each call.
pub type ModelClient = ModelGatewayServiceClient<Channel>;

/// Where the services are. Each takes one URL or several with commas between, and calls are
/// spread over every address that their names resolve to.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Other services")]
pub struct PeerArgs {
    /// The session service [default: http://127.0.0.1:7421]
    #[arg(long, env = "CHARRETTE_SESSION_URL", value_name = "URL", value_delimiter = ',')]
    pub session_url: Vec<String>,

    /// The agent service [default: http://127.0.0.1:7422]
    #[arg(long, env = "CHARRETTE_AGENT_URL", value_name = "URL", value_delimiter = ',')]
    pub agent_url: Vec<String>,

    /// The canvas service [default: http://127.0.0.1:7423]
    #[arg(long, env = "CHARRETTE_CANVAS_URL", value_name = "URL", value_delimiter = ',')]
    pub canvas_url: Vec<String>,

    /// The model gateway [default: http://127.0.0.1:7424]
    #[arg(long, env = "CHARRETTE_MODEL_GATEWAY_URL", value_name = "URL", value_delimiter = ',')]
    pub model_gateway_url: Vec<String>,
}

/// Makes clients that connect when first used and send the service token and trace context.
#[derive(Clone, Debug)]
pub struct Peers {
    caller: Service,
    urls: PeerArgs,
    tls: TlsArgs,
    credentials: Option<HeaderValue>,
}

impl Peers {
    /// The other services, as `caller` sees them.
    pub fn new(
        caller: Service,
        urls: &PeerArgs,
        tls: &TlsArgs,
        credentials: Option<&HeaderValue>,
    ) -> Self {
        Self { caller, urls: urls.clone(), tls: tls.clone(), credentials: credentials.cloned() }
    }

    /// A client of the session service.
    pub fn session(&self) -> anyhow::Result<SessionClient> {
        let channel = self.channel(Service::Session, &self.urls.session_url)?;
        Ok(SessionClient::new(channel).max_decoding_message_size(MAX_MESSAGE_BYTES))
    }

    /// A client of the agent service.
    pub fn agent(&self) -> anyhow::Result<AgentClient> {
        let channel = self.channel(Service::Agent, &self.urls.agent_url)?;
        Ok(AgentClient::new(channel).max_decoding_message_size(MAX_MESSAGE_BYTES))
    }

    /// A client of the canvas service.
    pub fn canvas(&self) -> anyhow::Result<CanvasClient> {
        let channel = self.channel(Service::Canvas, &self.urls.canvas_url)?;
        Ok(CanvasClient::new(channel).max_decoding_message_size(MAX_MESSAGE_BYTES))
    }

    /// A client of the model gateway.
    pub fn model_gateway(&self) -> anyhow::Result<ModelClient> {
        let channel = self.channel(Service::ModelGateway, &self.urls.model_gateway_url)?;
        Ok(ModelClient::new(channel).max_decoding_message_size(MAX_MESSAGE_BYTES))
    }

    fn channel(&self, callee: Service, urls: &[String]) -> anyhow::Result<Channel> {
        let default = [format!("http://127.0.0.1:{}", callee.default_port())];
        let urls = if urls.is_empty() { &default } else { urls };
        let replicas = Replicas::discover(urls, &self.tls)
            .with_context(|| format!("cannot use the URL of {}", callee.name()))?;
        Ok(Channel::new(self.caller, callee, replicas, self.credentials.clone()))
    }
}
