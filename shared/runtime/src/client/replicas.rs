//! The replicas of a service, as DNS has them now.
//!
//! One HTTP/2 connection carries all calls to an address, so balancing has to happen here:
//! a Kubernetes ClusterIP would send everything to one pod.

use std::{
    io,
    net::SocketAddr,
    sync::{
        Arc, Weak,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use anyhow::{Context, bail};
use http::Uri;
use hyper_util::rt::TokioIo;
use parking_lot::Mutex;
use tokio::{
    net::TcpStream,
    sync::watch,
    time::{Instant, sleep, timeout},
};
use tonic::transport::{self, ClientTlsConfig, Endpoint};

use crate::{TlsArgs, transport::batched::BatchedSocket};

const REFRESH_INTERVAL: Duration = Duration::from_secs(2);
const LOOKUP_TIMEOUT: Duration = Duration::from_secs(5);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);
/// A replica that has vanished or frozen fails its calls after about two of these.
const PING_INTERVAL: Duration = Duration::from_secs(5);
/// How long a replica that failed is tried only after the others.
const COOLDOWN: Duration = Duration::from_secs(2);
/// A stream that nobody reads fills its own window and no more, so it cannot stall the rest.
const STREAM_WINDOW: u32 = 256 * 1024;
const CONNECTION_WINDOW: u32 = 1 << 30;

#[derive(Debug)]
pub struct Replicas {
    /// `None` until the first lookup has ended.
    current: watch::Sender<Option<Vec<Arc<Replica>>>>,
    next_index: AtomicUsize,
}

#[derive(Debug)]
pub struct Replica {
    pub address: SocketAddr,
    connection: transport::Channel,
    failed_at: Mutex<Option<Instant>>,
}

impl Replicas {
    /// Follows the addresses behind `urls` for as long as the result is in use.
    pub fn discover(urls: &[String], tls: &TlsArgs) -> anyhow::Result<Arc<Self>> {
        let targets = urls.iter().map(|url| Target::parse(url.trim(), tls));
        let targets = targets.collect::<Result<_, _>>()?;
        let replicas = Arc::new(Self { current: watch::Sender::new(None), next_index: 0.into() });
        tokio::spawn(refresh(targets, Arc::downgrade(&replicas)));
        Ok(replicas)
    }

    /// Every replica, round robin, with those that failed lately last.
    pub async fn in_order_to_try(&self) -> Vec<Arc<Replica>> {
        let mut current = self.current.subscribe();
        let known = current.wait_for(Option::is_some).await;
        let mut replicas = known.ok().and_then(|known| known.clone()).unwrap_or_default();
        let index = self.next_index.fetch_add(1, Ordering::Relaxed);
        if let Some(first) = index.checked_rem(replicas.len()) {
            replicas.rotate_left(first);
        }
        replicas.sort_by_cached_key(|replica| replica.is_cooling_down());
        replicas
    }
}

impl Replica {
    pub fn connection(&self) -> transport::Channel {
        self.connection.clone()
    }

    pub fn record_failure(&self) {
        *self.failed_at.lock() = Some(Instant::now());
    }

    fn is_cooling_down(&self) -> bool {
        self.failed_at.lock().is_some_and(|at| at.elapsed() < COOLDOWN)
    }
}

/// Looks the targets up again and again, until the replicas are dropped.
async fn refresh(mut targets: Vec<Target>, replicas: Weak<Replicas>) {
    loop {
        for target in &mut targets {
            match target.look_up().await {
                Ok(addresses) => target.update(addresses),
                // Keep the last addresses, so that calls go on during a DNS outage.
                Err(error) => {
                    tracing::warn!(%error, host = target.host, "cannot resolve a service");
                }
            }
        }
        let Some(replicas) = replicas.upgrade() else { return };
        let all = targets.iter().flat_map(|target| target.replicas.iter().cloned());
        replicas.current.send_replace(Some(all.collect()));
        drop(replicas);

        if targets.iter().all(Target::is_ip_address) {
            return;
        }
        sleep(REFRESH_INTERVAL).await;
    }
}

/// tonic's own timeout would not be reported as a failure to connect, which is safe to retry.
async fn connect(address: SocketAddr) -> io::Result<TokioIo<BatchedSocket>> {
    let socket = timeout(CONNECT_TIMEOUT, TcpStream::connect(address)).await??;
    Ok(TokioIo::new(BatchedSocket::new(socket)))
}

/// One configured URL, and the replicas that it last resolved to.
struct Target {
    uri: Uri,
    host: String,
    port: u16,
    tls: Option<ClientTlsConfig>,
    replicas: Vec<Arc<Replica>>,
}

impl Target {
    fn parse(url: &str, tls: &TlsArgs) -> anyhow::Result<Self> {
        let uri: Uri = url.parse().with_context(|| format!("`{url}` is not a URL"))?;
        let host = uri.host().unwrap_or_default().trim_matches(['[', ']']).to_owned();
        let (tls, default_port) = match uri.scheme_str() {
            Some("http") => (None, 80),
            Some("https") => (Some(tls.client()?.domain_name(&host)), 443),
            _ => bail!("`{url}` must start with http:// or https://"),
        };
        let port = uri.port_u16().unwrap_or(default_port);
        let target = Self { uri, host, port, tls, replicas: Vec::new() };
        // A bad certificate should stop the start, not every later call.
        target.endpoint(([127, 0, 0, 1], port).into()).context("the TLS settings are not valid")?;
        Ok(target)
    }

    fn is_ip_address(&self) -> bool {
        self.host.parse::<std::net::IpAddr>().is_ok()
    }

    async fn look_up(&self) -> io::Result<Vec<SocketAddr>> {
        let lookup = tokio::net::lookup_host((self.host.as_str(), self.port));
        Ok(timeout(LOOKUP_TIMEOUT, lookup).await??.collect())
    }

    /// Keeps the connections of addresses that remain. Calls in flight to the others run on.
    fn update(&mut self, mut addresses: Vec<SocketAddr>) {
        addresses.sort_unstable();
        addresses.dedup();
        let replica = |address| {
            let known = self.replicas.iter().find(|replica| replica.address == address);
            known.cloned().or_else(|| {
                let dial = tower::service_fn(move |_| connect(address));
                let connection = self.endpoint(address).ok()?.connect_with_connector_lazy(dial);
                Some(Arc::new(Replica { address, connection, failed_at: Mutex::default() }))
            })
        };
        self.replicas = addresses.into_iter().filter_map(replica).collect();
    }

    fn endpoint(&self, address: SocketAddr) -> Result<Endpoint, transport::Error> {
        let scheme = if self.tls.is_some() { "https" } else { "http" };
        let endpoint = Endpoint::from_shared(format!("{scheme}://{address}"))?
            .origin(self.uri.clone())
            .http2_keep_alive_interval(PING_INTERVAL)
            .keep_alive_timeout(PING_INTERVAL)
            .keep_alive_while_idle(true)
            .initial_stream_window_size(STREAM_WINDOW)
            .initial_connection_window_size(CONNECTION_WINDOW);
        match &self.tls {
            Some(tls) => endpoint.tls_config(tls.clone()),
            None => Ok(endpoint),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn replicas_follow_dns_and_keep_their_connections() {
        let [a, b, c] = [1, 2, 3].map(|host| SocketAddr::from(([127, 0, 0, host], 7422)));
        let mut target = Target::parse("http://agent.test:7422", &TlsArgs::default()).unwrap();
        target.update(vec![b, a, a]);
        let kept = target.replicas[1].clone();

        target.update(vec![c, b]);

        let addresses: Vec<_> = target.replicas.iter().map(|replica| replica.address).collect();
        assert_eq!(addresses, [b, c]);
        assert!(Arc::ptr_eq(&kept, &target.replicas[0]));
    }

    #[tokio::test]
    async fn calls_take_turns_and_a_failed_replica_goes_last() {
        let urls = ["http://127.0.0.1:1".into(), "http://127.0.0.1:2".into()];
        let replicas = Replicas::discover(&urls, &TlsArgs::default()).unwrap();
        let first = async || replicas.in_order_to_try().await[0].clone();
        let (one, two) = (first().await, first().await);
        assert_ne!(one.address, two.address);

        one.record_failure();
        assert_eq!([first().await.address, first().await.address], [two.address; 2]);
    }
}
