//! Takes in a call's message. A large one is counted, then decoded off the serving thread.

use std::convert::Infallible;

use bytes::{Bytes, BytesMut};
use charrette_proto::{Reason, count::Limits};
use http::{Request, Response};
use http_body_util::{BodyExt, Full};
use tonic::{Code, body::Body};
use tower::ServiceExt;

use crate::{MAX_MESSAGE_BYTES, offload, status};

/// A flag for compression, and the message's length.
const PREFIX_BYTES: usize = 5;

/// Passes a request to a generated service, whose RPCs all take one message.
pub async fn call<S>(service: S, request: Request<Body>) -> tonic::Result<Response<Body>>
where
    S: tower::Service<Request<Body>, Response = Response<Body>, Error = Infallible>,
    S: Send + 'static,
    S::Future: Send,
{
    let (head, body) = request.into_parts();
    let framed = read(body).await?;
    let is_large = framed.len() >= offload::LARGE_BYTES;
    let handled = async move {
        if is_large {
            count(head.uri.path(), &framed[PREFIX_BYTES..])?;
        }
        let request = Request::from_parts(head, Body::new(Full::new(framed)));
        let Ok(response) = service.oneshot(request).await;
        Ok(response)
    };
    if is_large { offload::start(handled).await? } else { handled.await }
}

/// The message with its prefix. Of one that is too long, only the prefix, for tonic to refuse.
async fn read(mut body: Body) -> tonic::Result<Bytes> {
    let mut framed = BytesMut::new();
    while let Some(frame) = body.frame().await {
        let Ok(data) = frame?.into_data() else { continue };
        if framed.is_empty() {
            // An upload comes as one frame, which this takes without a copy.
            framed = data.into();
        } else {
            framed.extend_from_slice(&data);
        }
        let Some(&[_, length @ ..]) = framed.first_chunk::<PREFIX_BYTES>() else { continue };
        let length = u32::from_be_bytes(length) as usize;
        if length > MAX_MESSAGE_BYTES {
            framed.truncate(PREFIX_BYTES);
            break;
        }
        // tonic would decode any further message, only to drop it.
        let missing = (PREFIX_BYTES + length).checked_sub(framed.len());
        framed.reserve(missing.ok_or_else(|| refused("a call takes one message".into()))?);
    }
    Ok(framed.freeze())
}

fn count(path: &str, message: &[u8]) -> tonic::Result<()> {
    let method = path.trim_start_matches('/').split_once('/').and_then(|(service, name)| {
        let service = charrette_proto::descriptors().get_service_by_name(service)?;
        service.methods().find(|method| method.name() == name)
    });
    let Some(method) = method else { return Ok(()) };
    let counted = Limits::REQUEST.check_protobuf(method.input(), message);
    counted.map_err(|refusal| refused(format!("the request is {refusal}")))
}

fn refused(message: String) -> tonic::Status {
    status::new(Code::InvalidArgument, Reason::InvalidValue, message)
}
