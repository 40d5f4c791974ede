//! Carries notices between replicas over PostgreSQL's LISTEN and NOTIFY.
//!
//! A notification is the sender's id, then a `topic base64` line for each notice. They are sent
//! in batches and apart from the commits they report, since NOTIFY takes a global lock.

use std::time::Duration;

use base64::{Engine, prelude::BASE64_STANDARD};
use bytes::Bytes;
use sqlx::{AnyPool, postgres::PgListener};
use tokio::{sync::mpsc, time::sleep};
use tokio_util::sync::CancellationToken;

use crate::Notices;

/// PostgreSQL refuses a payload of 8,000 bytes.
const MAX_NOTIFICATION_BYTES: usize = 7_900;
const QUEUE: usize = 4_096;
const BATCH_INTERVAL: Duration = Duration::from_millis(5);
const RECONNECT_PAUSE: Duration = Duration::from_millis(500);

/// Relays notices on the service's channel until `closed`.
pub async fn start(
    direct_url: &str,
    pool: AnyPool,
    service: &str,
    closed: &CancellationToken,
) -> sqlx::Result<Notices> {
    let channel = format!("charrette_{service}");
    let mut listener = PgListener::connect(direct_url).await?;
    listener.listen(&channel).await?;

    let origin = uuid::Uuid::new_v4().simple().to_string();
    let (outbox, queued) = mpsc::channel(QUEUE);
    let notices = Notices::new(Some(outbox));
    let receiving = receive(listener, origin.clone(), notices.clone());
    let sending = send(queued, pool, channel, origin);
    tokio::spawn(closed.clone().run_until_cancelled_owned(receiving));
    tokio::spawn(closed.clone().run_until_cancelled_owned(sending));
    Ok(notices)
}

async fn receive(mut listener: PgListener, origin: String, notices: Notices) {
    loop {
        match listener.try_recv().await {
            Ok(Some(notification)) => {
                let mut lines = notification.payload().lines();
                if lines.next() == Some(&origin) {
                    continue;
                }
                for (topic, payload) in lines.filter_map(|line| line.split_once(' ')) {
                    if let Ok(payload) = BASE64_STANDARD.decode(payload) {
                        notices.deliver(topic, payload.into());
                    }
                }
            }
            Ok(None) => notices.report_gap(),
            Err(error) => {
                tracing::warn!(%error, "cannot listen for other replicas");
                sleep(RECONNECT_PAUSE).await;
            }
        }
    }
}

async fn send(
    mut queued: mpsc::Receiver<(String, Bytes)>,
    pool: AnyPool,
    channel: String,
    origin: String,
) {
    let mut batch = Vec::new();
    while queued.recv_many(&mut batch, QUEUE).await > 0 {
        for notification in pack(&origin, batch.drain(..)) {
            let notify = sqlx::query("SELECT pg_notify($1, $2)::text");
            if let Err(error) = notify.bind(&channel).bind(notification).execute(&pool).await {
                tracing::warn!(%error, "cannot notify other replicas");
                break;
            }
        }
        sleep(BATCH_INTERVAL).await;
    }
}

fn pack(origin: &str, notices: impl Iterator<Item = (String, Bytes)>) -> Vec<String> {
    let mut notifications: Vec<String> = Vec::new();
    for (topic, payload) in notices {
        let line = format!("\n{topic} {}", BASE64_STANDARD.encode(payload));
        match notifications.last_mut() {
            Some(last) if last.len() + line.len() <= MAX_NOTIFICATION_BYTES => last.push_str(&line),
            _ => notifications.push(format!("{origin}{line}")),
        }
    }
    notifications
}
