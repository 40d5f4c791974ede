//! What every request shares.

use std::{sync::Arc, time::SystemTime};

use charrette_auth::{Authenticator, User};
use charrette_proto::Reason;
use charrette_runtime::{
    CanvasClient, Context, SessionClient, Shutdown,
    shares::{Shares, UploadSlot, UploadSlots},
    status,
};
use governor::clock::DefaultClock;
use http::HeaderMap;
use tokio::sync::Semaphore;
use tonic::Code;

use crate::{
    Config,
    error::{ApiError, ApiResult},
    guard::RateLimit,
    newcomers::Newcomers,
};

const DEFAULT_RATE_LIMIT: u32 = 200;

#[derive(Debug)]
pub struct Gateway {
    pub canvas: CanvasClient,
    pub session: SessionClient,
    pub auth: Arc<Authenticator>,
    newcomers: Newcomers,
    pub shutdown: Shutdown,
    pub rate_limit: Option<RateLimit>,
    /// One for each API request whose response has not started.
    pub request_slots: Semaphore,
    pub request_shares: Shares,
    /// One for each open event stream.
    pub stream_slots: Arc<Semaphore>,
    pub stream_shares: Shares,
    /// One for each large file that is held in memory.
    pub upload_slots: UploadSlots,
}

impl Gateway {
    pub fn new(config: &Config, context: &Context) -> anyhow::Result<Self> {
        // With sign-in off everyone is one user, and a limit would be shared by all of them.
        let default_rate = if context.auth.sign_in() { DEFAULT_RATE_LIMIT } else { 0 };
        let canvas = context.peers.canvas()?;
        Ok(Self {
            newcomers: Newcomers::new(canvas.clone()),
            canvas,
            session: context.peers.session()?,
            auth: context.auth.clone(),
            shutdown: context.shutdown.clone(),
            rate_limit: RateLimit::per_second(
                config.rate_limit.unwrap_or(default_rate),
                DefaultClock::default(),
            ),
            request_slots: Semaphore::new(context.max_in_flight),
            request_shares: Shares::of_requests(context.max_requests_per_user),
            upload_slots: UploadSlots::new(context.max_uploads),
            stream_shares: Shares::of_streams(context.max_streams_per_user),
            stream_slots: Arc::new(Semaphore::new(config.max_streams as usize)),
        })
    }

    /// A request's user and when their token runs out, if they are within their rate limit.
    pub async fn admit_user(&self, headers: &HeaderMap) -> ApiResult<(User, Option<SystemTime>)> {
        let signed_in = self.auth.identity(headers).await;
        let identity = signed_in.map_err(|cause| status::unauthenticated(&cause))?;
        if let Some(limit) = &self.rate_limit {
            limit.admit(&identity.user).map_err(|wait| {
                let message = "you are sending requests too quickly; try again shortly";
                ApiError::new(Code::ResourceExhausted, Reason::RateLimited, message)
                    .retry_after(wait)
            })?;
        }
        if self.auth.sign_in() {
            self.newcomers.record(&identity).await;
        }
        Ok((identity.user, identity.expires_at))
    }

    /// Waits for leave to hold a large body in memory.
    pub async fn upload_slot(&self, user: &User) -> tonic::Result<UploadSlot> {
        // With sign-in off everyone is one user, who may have every slot.
        self.upload_slots.take(self.auth.sign_in().then_some(user)).await
    }
}
