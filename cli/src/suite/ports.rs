//! Where each service of the suite listens.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use anyhow::Context;
use charrette_runtime::{PeerArgs, Service};
use tokio::net::TcpListener;

use super::purpose::Purpose;

const LOOPBACK: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);
const ANY_PORT: u16 = 0;

/// The bound addresses, in the order of [`Service::ALL`].
#[derive(Debug)]
pub struct Ports(Vec<SocketAddr>);

impl Ports {
    /// Binds the gateway at `listen`, and the others at the ports after it or any that are free.
    pub async fn bind(
        listen: Option<SocketAddr>,
        purpose: Purpose,
    ) -> anyhow::Result<(Self, Vec<(Service, TcpListener)>)> {
        let first = listen.unwrap_or(match purpose {
            Purpose::Server => (LOOPBACK, Service::ApiGateway.default_port()).into(),
            Purpose::Command => (LOOPBACK, ANY_PORT).into(),
        });
        let mut listeners = Vec::new();
        for (service, offset) in Service::ALL.into_iter().zip(0..) {
            let ip = match service {
                Service::ApiGateway | Service::Session | Service::Canvas => first.ip(),
                // Only the services in this process call these two.
                Service::Agent | Service::ModelGateway => LOOPBACK,
            };
            let port = first.port().checked_add(offset).filter(|_| first.port() != ANY_PORT);
            let may_move = service != Service::ApiGateway || purpose == Purpose::Command;
            let listener = match TcpListener::bind((ip, port.unwrap_or(ANY_PORT))).await {
                Err(_) if may_move => TcpListener::bind((ip, ANY_PORT)).await,
                bound => bound,
            };
            let listener = listener
                .with_context(|| format!("cannot listen on {first} (choose with --listen)"))?;
            listeners.push((service, listener));
        }
        let addresses = listeners.iter().map(|(_, listener)| listener.local_addr());
        Ok((Self(addresses.collect::<Result<_, _>>()?), listeners))
    }

    pub fn address(&self, service: Service) -> SocketAddr {
        self.0[service as usize]
    }

    /// An address to connect to, which 0.0.0.0 is not.
    pub fn reachable(&self, service: Service) -> SocketAddr {
        let address = self.address(service);
        let ip = match address.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => LOOPBACK,
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
            ip => ip,
        };
        (ip, address.port()).into()
    }

    /// How the services find each other.
    pub fn peers(&self, tls: bool) -> PeerArgs {
        let scheme = if tls { "https" } else { "http" };
        let url = |service| vec![format!("{scheme}://{}", self.reachable(service))];
        PeerArgs {
            session_url: url(Service::Session),
            agent_url: url(Service::Agent),
            canvas_url: url(Service::Canvas),
            model_gateway_url: url(Service::ModelGateway),
        }
    }
}
