//! A bare connection, for what no HTTP client would send.

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::patiently;

/// An open connection to one of the suite's servers.
#[derive(Debug)]
pub struct Socket(TcpStream);

impl Socket {
    /// Connects to the server at `url`, and sends `bytes`.
    pub async fn send(url: &str, bytes: impl AsRef<[u8]>) -> Self {
        let mut socket = TcpStream::connect(url.trim_start_matches("http://")).await.unwrap();
        socket.write_all(bytes.as_ref()).await.unwrap();
        Self(socket)
    }

    /// The status of the next HTTP/1.1 response, interim ones included.
    pub async fn status(&mut self) -> u16 {
        let mut head = Vec::new();
        while !head.ends_with(b"\r\n\r\n") {
            head.push(patiently("a response", self.0.read_u8()).await.expect("a response"));
        }
        String::from_utf8_lossy(&head).split(' ').nth(1).unwrap().parse().unwrap()
    }

    /// Waits for the server to close it, and returns what came before that.
    pub async fn until_closed(mut self) -> String {
        let mut received = Vec::new();
        // A reset closes it too.
        patiently("the server to close a connection", self.0.read_to_end(&mut received)).await.ok();
        String::from_utf8_lossy(&received).into_owned()
    }
}
