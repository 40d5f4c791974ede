//! A socket that sends the frames of one burst of work in one write.
//!
//! HTTP/2 flushes after a request's headers and again after its message, and after a response's
//! message and again after its trailers. Each flush is a system call, a packet, and a wake-up at
//! the other end.

use std::{
    io::{self, IoSlice},
    pin::Pin,
    task::{Context, Poll, ready},
};

use tokio::{
    io::{AsyncRead, AsyncWrite, BufWriter, ReadBuf},
    net::TcpStream,
};

/// Two full HTTP/2 frames.
const BUFFER_BYTES: usize = 32 * 1024;

/// Its flush first lets the tasks that are ready run, and add their frames. It waits for no timer.
#[derive(Debug)]
pub struct BatchedSocket {
    socket: BufWriter<TcpStream>,
    has_yielded: bool,
}

impl BatchedSocket {
    pub fn new(socket: TcpStream) -> Self {
        // Nagle's algorithm would wait for an acknowledgement. This fails only on a closed socket.
        socket.set_nodelay(true).ok();
        Self { socket: BufWriter::with_capacity(BUFFER_BYTES, socket), has_yielded: false }
    }
}

impl AsyncWrite for BatchedSocket {
    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        if !self.has_yielded && !self.socket.buffer().is_empty() {
            self.has_yielded = true;
            cx.waker().wake_by_ref();
            return Poll::Pending;
        }
        let flushed = ready!(Pin::new(&mut self.socket).poll_flush(cx));
        self.has_yielded = false;
        Poll::Ready(flushed)
    }

    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.socket).poll_write(cx, bytes)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.socket).poll_write_vectored(cx, slices)
    }

    fn is_write_vectored(&self) -> bool {
        self.socket.is_write_vectored()
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_shutdown(cx)
    }
}

impl AsyncRead for BatchedSocket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_read(cx, buffer)
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;
    use tokio::{
        io::{AsyncReadExt, AsyncWriteExt},
        net::TcpListener,
    };

    use super::*;

    #[tokio::test]
    async fn what_is_written_while_a_flush_yields_leaves_with_it() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let near = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let (mut near, (mut far, _)) = (BatchedSocket::new(near), listener.accept().await.unwrap());
        let mut received = [0; 64];

        for _ in 0..2 {
            near.write_all(b"headers, ").await.unwrap();
            assert!(near.flush().now_or_never().is_none());
            near.write_all(b"message").await.unwrap();
            near.flush().await.unwrap();

            let length = far.read(&mut received).await.unwrap();
            assert_eq!(&received[..length], b"headers, message");
        }
    }
}
