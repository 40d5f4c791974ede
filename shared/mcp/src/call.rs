//! One call of a tool: its caller's connection, its progress and its cancellation.

use std::sync::atomic::{AtomicU32, Ordering};

use charrette_client::{Client, Url, room_link};
use rmcp::{
    Peer, RoleServer,
    model::{ProgressNotificationParam, ProgressToken},
    service::RequestContext,
};
use tokio_util::sync::CancellationToken;

use crate::{
    Connection, WorkingFolder,
    failure::{Failure, Result},
    reply::Reply,
    server::Server,
};

pub struct Call {
    pub client: Client,
    pub folder: Option<WorkingFolder>,
    pub cancelled: CancellationToken,
    site: Url,
    peer: Peer<RoleServer>,
    progress_token: Option<ProgressToken>,
    reports: AtomicU32,
}

impl Call {
    pub async fn open(server: Server, context: RequestContext<RoleServer>) -> Result<Self> {
        let Connection { mut client, site } =
            server.backend.connect().await.map_err(Failure::new)?;
        if let Some(traceparent) = context.meta.get_traceparent() {
            client = client.in_trace(traceparent);
        }
        Ok(Self {
            client,
            folder: server.folder,
            cancelled: context.ct,
            site,
            peer: context.peer,
            progress_token: context.meta.get_progress_token(),
            reports: AtomicU32::new(0),
        })
    }

    pub fn link(&self, room_id: &str) -> String {
        room_link(&self.site, room_id)
    }

    /// A result that starts with a room's id and link, and the id of a plan if there is one.
    pub fn reply(&self, room_id: &str, plan_id: Option<&str>) -> Reply {
        let mut reply = Reply::default();
        reply.say(&format!("room: {room_id}"));
        if let Some(plan_id) = plan_id {
            reply.say(&format!("plan: {plan_id}"));
        }
        reply.say(&format!("link: {}", self.link(room_id)));
        reply
    }

    pub fn wants_progress(&self) -> bool {
        self.progress_token.is_some()
    }

    /// Tells the caller what is happening, if they asked to be told.
    pub async fn report(&self, activity: &str) {
        let Some(token) = self.progress_token.clone() else { return };
        let count = self.reports.fetch_add(1, Ordering::Relaxed) + 1;
        let report = ProgressNotificationParam::new(token, count.into()).with_message(activity);
        // It fails only when the caller has gone, which also cancels the call.
        self.peer.notify_progress(report).await.ok();
    }
}
