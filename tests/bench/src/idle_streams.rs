//! What event streams cost while nothing happens.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use charrette_runtime::open_files;
use charrette_suite::{Chat, Socket};
use futures::{StreamExt, TryStreamExt, stream};
use tokio::time::sleep;

use crate::{
    measure::{cpu_ms, memory, ms_since, report},
    workload::on_sqlite,
};

const STREAMS: usize = 10_000;
const OPENING_AT_ONCE: usize = 16;
const SETTLING: Duration = Duration::from_secs(5);
/// Two of each stream's keep-alive comments.
const MEASURED: Duration = Duration::from_secs(30);

/// Each stream has a room and a session of its own, which leaves the server the least to share.
pub async fn run() -> Result<()> {
    open_files::raise_limit();
    let mut suite = on_sqlite().up().await;
    let api = suite.api();
    let chats = stream::iter(0..STREAMS).map(|_| api.chat_in_new_room());
    let chats: Vec<_> = chats.buffer_unordered(OPENING_AT_ONCE).collect().await;

    for (kind, with_room) in [("session", false), ("room and session", true)] {
        suite.restart().await;
        let process = suite.process.id();
        let before = memory(process, "VmRSS")?;
        let opening = stream::iter(&chats).map(|chat| open(api.base_url(), path(chat, with_room)));
        let _streams: Vec<_> = opening.buffer_unordered(OPENING_AT_ONCE).try_collect().await?;
        sleep(SETTLING).await;

        let (started, spent) = (Instant::now(), cpu_ms(process)?);
        sleep(MEASURED).await;
        let percent = 100.0 * (cpu_ms(process)? - spent) / ms_since(started);
        let kib_each = (memory(process, "VmRSS")? - before) * 1024.0 / STREAMS as f64;
        let still_open = format!("charrette_http_open_streams {STREAMS}\n");
        ensure!(suite.metrics().await.contains(&still_open), "some streams ended");
        report(
            &format!("{STREAMS} idle {kind} streams"),
            format!("{percent:.1}% of a core, {kib_each:.0} KiB each"),
        );
    }
    Ok(())
}

fn path(chat: &Chat, with_room: bool) -> String {
    if with_room {
        chat.room_path(&format!("/events?session={}", chat.session_id))
    } else {
        chat.path("/events")
    }
}

async fn open(url: &str, path: String) -> Result<Socket> {
    let request = format!("GET {path} HTTP/1.1\r\nhost: localhost\r\n\r\n");
    let mut socket = Socket::send(url, request).await;
    let status = socket.status().await;
    ensure!(status == 200, "a stream was refused with {status}");
    Ok(socket)
}
