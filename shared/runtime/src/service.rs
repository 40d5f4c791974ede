//! The five services.

/// A member of the suite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Service {
    /// HTTP/JSON and SSE, and the web app.
    ApiGateway,
    /// Conversations.
    Session,
    /// Analysis and planning.
    Agent,
    /// Rooms.
    Canvas,
    /// Calls to model providers.
    ModelGateway,
}

impl Service {
    /// Every service, in the order of their ports.
    pub const ALL: [Self; 5] =
        [Self::ApiGateway, Self::Session, Self::Agent, Self::Canvas, Self::ModelGateway];

    /// The name of its binary, and its name in traces.
    pub const fn name(self) -> &'static str {
        match self {
            Self::ApiGateway => "charrette-api-gateway",
            Self::Session => "charrette-session",
            Self::Agent => "charrette-agent",
            Self::Canvas => "charrette-canvas",
            Self::ModelGateway => "charrette-model-gateway",
        }
    }

    /// The port that it listens on unless told otherwise.
    pub const fn default_port(self) -> u16 {
        7420 + self as u16
    }
}
