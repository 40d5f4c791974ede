//! Tells this machine's addresses from the network's.

use std::net::IpAddr;

use reqwest::Url;

/// Whether `url` names this machine. A client must not send such a request, and the credentials
/// in it, to a proxy, which would look for the server on its own machine.
pub fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_localhost_and_loopback_addresses_name_this_machine() {
        let is_local = |host| is_loopback(&format!("http://{host}:7420").parse().unwrap());
        for host in ["localhost", "LocalHost", "127.0.0.1", "127.9.9.9", "[::1]"] {
            assert!(is_local(host), "{host}");
        }
        for host in ["localhost.test", "127.0.0.1.test", "192.0.2.1", "[2001:db8::1]"] {
            assert!(!is_local(host), "{host}");
        }
    }
}
