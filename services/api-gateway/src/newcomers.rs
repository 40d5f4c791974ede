//! Tells the canvas who has signed in, so that people can be shown and invited by name.

use std::time::Duration;

use charrette_auth::{Identity, Profile, User};
use charrette_proto::canvas::v1::{Person, RecordPersonRequest};
use charrette_runtime::CanvasClient;
use quick_cache::sync::Cache;
use tokio::time::timeout;

const REMEMBERED: usize = 20_000;
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub struct Newcomers {
    canvas: CanvasClient,
    /// Only saves calls: forgetting someone costs one more.
    recorded: Cache<User, Profile>,
}

impl Newcomers {
    pub fn new(canvas: CanvasClient) -> Self {
        Self { canvas, recorded: Cache::new(REMEMBERED) }
    }

    /// It is awaited, since a first request may be for a room that the person was invited to.
    /// If it fails, the request goes on and the next one tries again.
    pub async fn record(&self, Identity { user, profile, .. }: &Identity) {
        if self.recorded.get(user).as_ref() == Some(profile) {
            return;
        }
        let Profile { name, email } = profile.clone();
        let request =
            RecordPersonRequest { person: Some(Person { user: user.to_string(), name, email }) };
        // Boxed, so that the future of every request is no larger for it.
        match Box::pin(timeout(PATIENCE, self.canvas.clone().record_person(request))).await {
            Ok(Ok(_)) => self.recorded.insert(user.clone(), profile.clone()),
            failure => tracing::debug!(?failure, "cannot record who signed in"),
        }
    }
}
