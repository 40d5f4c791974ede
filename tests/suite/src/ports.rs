//! Loopback ports that stay a test's own, even while its server restarts.

use std::net::{Ipv4Addr, SocketAddr, TcpListener};

const BLOCK: u16 = 32;
/// Below every system's range for outgoing connections, which would otherwise take them.
const FIRST: u16 = 10_000;
const BLOCKS: u16 = 600;

/// A block of consecutive free ports.
#[derive(Debug)]
pub struct Ports {
    first: u16,
    /// Holding the block's last port keeps other tests, in any process, out of it.
    _claim: TcpListener,
}

impl Ports {
    /// Claims a block.
    pub fn claim() -> Self {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).ok();
        let try_block = |_| {
            let first = FIRST + fastrand::u16(..BLOCKS) * BLOCK;
            let _claim = bind(first + BLOCK - 1)?;
            let free = (first..first + BLOCK - 1).all(|port| bind(port).is_some());
            free.then_some(Self { first, _claim })
        };
        (0..BLOCKS).find_map(try_block).expect("a free block of ports")
    }

    /// The address of the block's port number `index`, from 0 to 30.
    pub fn address(&self, index: usize) -> SocketAddr {
        assert!(index < usize::from(BLOCK - 1));
        (Ipv4Addr::LOCALHOST, self.first + index as u16).into()
    }

    /// That address as an `http://` URL.
    pub fn url(&self, index: usize) -> String {
        format!("http://{}", self.address(index))
    }
}
