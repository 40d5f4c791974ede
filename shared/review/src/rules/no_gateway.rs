//! A client calls three or more services, each directly.
//!
//! It leaves alone one or two backends, sign-in services, sockets, and apps that render on a server.
//!
//! Source: microFreshener's no API gateway.

use charrette_proto::design::v1::Severity;
use charrette_proto::diagram::v1::Kind;
use itertools::Itertools;

use super::{Flaw, Rule};
use crate::design::{Design, Part};
use crate::wording::list;
use crate::words::{Vocabulary, vocabulary};

pub const RULE: Rule =
    Rule { id: "no-gateway", title: "No gateway", severity: Severity::Warning, check };

const LEAST_SERVICES: usize = 3;
/// Connections that a gateway for requests does not usually carry.
pub static LONG_LIVED: Vocabulary = vocabulary!(
    "socket*, websocket*, ws, wss, sse, stream*, rtc, webrtc, udp, media, realtime, real time, \
     upload*, download*, mqtt, game"
);

fn check(design: &Design<'_>) -> Vec<Flaw> {
    let clients =
        design.parts_of(Kind::Client).filter(|it| !it.runs_on_server() && !it.is_operator());
    clients.filter_map(|client| flaw(design, client)).collect()
}

/// The services of the product that a client sends ordinary requests to.
pub fn services_called<'d, 'a>(design: &'d Design<'a>, client: &Part<'_>) -> Vec<&'d Part<'a>> {
    let calls = design.calls_from(client).filter(|link| !link.label.has(&LONG_LIVED));
    let called = calls.map(|link| design.target(link));
    called.filter(|it| it.is_business_service() && !it.name.has(&LONG_LIVED)).unique().collect()
}

fn flaw(design: &Design<'_>, client: &Part<'_>) -> Option<Flaw> {
    let services = services_called(design, client);
    if services.iter().map(|it| &it.stem).unique().count() < LEAST_SERVICES {
        return None;
    }
    let message = format!(
        "{client} calls {} directly. Each must face the internet and do its own sign-in and rate \
         limits, and none can be split or moved without changing the client.",
        list(&services)
    );
    let fix = format!("Put a gateway between {client} and the services.");
    Some(Flaw::new([client].into_iter().chain(services), message, fix))
}
