//! A PostgreSQL of the test's own, behind a proxy that can lose the reply to a commit.

use std::{
    env, io,
    net::SocketAddr,
    os::unix::{fs::chown, process::CommandExt},
    path::PathBuf,
    process::Command,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::SeqCst},
    },
};

use charrette_suite::{Ports, Process, eventually};
use rustix::process::{Signal, getuid};
use sqlx::{Connection, PgConnection};
use tempfile::TempDir;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
};

/// The folder that has `initdb` and `postgres`.
const BIN_VARIABLE: &str = "CHARRETTE_TEST_POSTGRES_BIN";
/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65_534;

pub struct Postgres {
    server: Process,
    ports: Ports,
    commits_to_lose: Arc<AtomicU32>,
    _folder: TempDir,
}

impl Postgres {
    pub async fn start() -> Self {
        let bin = PathBuf::from(env::var_os(BIN_VARIABLE).expect("run this under .ci/postgres"));
        let (folder, ports) = (tempfile::tempdir().unwrap(), Ports::claim());
        let program = |name: &str| {
            let mut command = Command::new(bin.join(name));
            command.current_dir(&folder).args(["-D", "data"]);
            if getuid().is_root() {
                chown(&folder, Some(NOBODY), None).unwrap();
                command.uid(NOBODY).gid(NOBODY);
            }
            command
        };
        let init = ["-A", "trust", "-U", "postgres", "-E", "UTF8", "--no-sync"];
        let initialised = program("initdb").args(init).output().unwrap();
        assert!(initialised.status.success(), "{initialised:?}");

        let mut server = program("postgres");
        server.args(["-h", "127.0.0.1", "-k", "", "-p", &ports.address(0).port().to_string()]);
        let commits_to_lose = Arc::<AtomicU32>::default();
        let listener = TcpListener::bind(ports.address(1)).await.unwrap();
        tokio::spawn(proxy(listener, ports.address(0), commits_to_lose.clone()));

        let server = Process::spawn(server);
        let postgres = Self { server, ports, commits_to_lose, _folder: folder };
        postgres.wait_until_ready().await;
        postgres
    }

    pub fn url(&self) -> String {
        format!("postgres://postgres@{}/postgres?sslmode=disable", self.ports.address(1))
    }

    /// Stops it without a checkpoint, as a crash would, and has it recover.
    pub async fn crash_and_restart(&mut self) {
        self.server.signal(Signal::QUIT);
        self.server.exit().await;
        self.server.restart();
        self.wait_until_ready().await;
    }

    /// Lets the next `count` commits succeed, and cuts their connections instead of saying so.
    pub async fn lose_commit_replies(&self, count: u32) {
        self.commits_to_lose.store(count, SeqCst);
        let all_lost = || async { (self.commits_to_lose.load(SeqCst) == 0).then_some(()) };
        eventually("commits to lose", all_lost).await;
    }

    async fn wait_until_ready(&self) {
        eventually("PostgreSQL", || async { PgConnection::connect(&self.url()).await.ok() }).await;
    }
}

async fn proxy(listener: TcpListener, server: SocketAddr, commits_to_lose: Arc<AtomicU32>) {
    while let Ok((client, _)) = listener.accept().await {
        tokio::spawn(relay(client, server, commits_to_lose.clone()));
    }
}

async fn relay(
    mut client: TcpStream,
    server: SocketAddr,
    to_lose: Arc<AtomicU32>,
) -> io::Result<()> {
    let mut server = TcpStream::connect(server).await?;
    client.set_nodelay(true)?;
    server.set_nodelay(true)?;
    let (mut request, mut reply) = (Vec::with_capacity(16_384), Vec::with_capacity(16_384));
    loop {
        let read = tokio::select! {
            read = client.read_buf(&mut request) => read?,
            read = server.read_buf(&mut reply) => read?,
        };
        // The server's completion tag for a transaction that it has made durable.
        let committed = reply.windows(7).any(|bytes| bytes == b"COMMIT\0");
        let take_one = || to_lose.fetch_update(SeqCst, SeqCst, |left| left.checked_sub(1)).is_ok();
        if read == 0 || (committed && take_one()) {
            return Ok(());
        }
        server.write_all(&request).await?;
        client.write_all(&reply).await?;
        request.clear();
        reply.clear();
    }
}
