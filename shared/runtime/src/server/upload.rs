//! Holds back a user's large message until it has an upload slot.

use std::{fmt, time::Duration};

use bytes::{Buf, Bytes, BytesMut};
use charrette_auth::User;
use charrette_proto::Reason;
use futures::{StreamExt, TryStreamExt, future::BoxFuture, stream};
use http::Request;
use http_body_util::{BodyDataStream, BodyExt, Full, Limited};
use tokio::time::timeout;
use tonic::{Code, body::Body};

use crate::{
    MAX_MESSAGE_BYTES,
    shares::{UPLOAD_BYTES, UploadSlot, UploadSlots},
    status,
};

/// A compression flag and a length come before each gRPC message.
const PREFIX_BYTES: usize = 5;
/// Enough of a message for the id in its first field.
const OPENING_BYTES: usize = 256;
/// How long a sender who trickles may keep a slot.
const UPLOAD_TIME: Duration = Duration::from_secs(120);

/// An upload that has begun to arrive.
#[derive(Debug)]
pub struct Upload {
    /// Who is sending it.
    pub user: User,
    /// The name of the RPC, such as `ImportDiagram`.
    pub method: String,
    /// The first bytes of the encoded message.
    pub opening: Bytes,
}

pub type Check = Box<dyn Fn(Upload) -> BoxFuture<'static, tonic::Result<()>> + Send + Sync>;

pub struct Uploads {
    pub slots: UploadSlots,
    pub check: Option<Check>,
}

impl Uploads {
    /// The same request with its one message read, and the slot that it took if it is large.
    pub async fn admit(
        &self,
        user: &User,
        method: &str,
        request: Request<Body>,
    ) -> tonic::Result<(Request<Body>, Option<UploadSlot>)> {
        let (head, body) = request.into_parts();
        let (mut chunks, mut read) = (body.into_data_stream(), BytesMut::new());
        read_up_to(PREFIX_BYTES, &mut chunks, &mut read).await?;
        let length = read.get(1..PREFIX_BYTES).map_or(0, |mut length| length.get_u32() as usize);

        // tonic refuses a message that is over its limit as soon as it sees the length.
        if !(UPLOAD_BYTES + 1..=MAX_MESSAGE_BYTES).contains(&length) {
            let whole = stream::iter([Ok(read.freeze())]).chain(chunks);
            // tonic would also read any further message, whatever its size.
            let whole = Limited::new(axum::body::Body::from_stream(whole), 2 * UPLOAD_BYTES);
            return Ok((Request::from_parts(head, Body::new(whole)), None));
        }

        if let Some(check) = &self.check {
            read_up_to(PREFIX_BYTES + OPENING_BYTES, &mut chunks, &mut read).await?;
            let opening = Bytes::copy_from_slice(&read[PREFIX_BYTES..]);
            check(Upload { user: user.clone(), method: method.into(), opening }).await?;
        }
        let slot = self.slots.take(Some(user)).await?;
        let rest = read_up_to(PREFIX_BYTES + length, &mut chunks, &mut read);
        timeout(UPLOAD_TIME, rest).await.map_err(|_| {
            let message = "the request's message did not arrive in two minutes";
            status::new(Code::DeadlineExceeded, Reason::BodyTimeout, message)
        })??;
        Ok((Request::from_parts(head, Body::new(Full::new(read.freeze()))), Some(slot)))
    }
}

/// Reads until `read` has at least `length` bytes, or the body has ended.
async fn read_up_to(
    length: usize,
    chunks: &mut BodyDataStream<Body>,
    read: &mut BytesMut,
) -> tonic::Result<()> {
    while read.len() < length
        && let Some(chunk) = chunks.try_next().await?
    {
        read.extend_from_slice(&chunk);
    }
    Ok(())
}

impl fmt::Debug for Uploads {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Uploads").field("slots", &self.slots).finish_non_exhaustive()
    }
}
