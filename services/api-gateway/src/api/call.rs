//! An admitted request, read and ready for its handler.

use std::{mem, sync::Arc, time::SystemTime};

use axum::extract::{FromRequestParts, RawPathParams, Request};
use bytes::Bytes;
use charrette_auth::User;
use charrette_proto::{Reason, canvas::v1::MemberRole};
use charrette_runtime::{call, shares::UploadSlot};
use http::{HeaderMap, Uri};
use prost_reflect::MessageDescriptor;
use serde::de::DeserializeOwned;

use super::{
    body::{self, RequestBody},
    decode, upload,
};
use crate::{
    error::{ApiError, ApiResult},
    gateway::Gateway,
    spans,
};

const MAX_JSON_BYTES: usize = 2 << 20;

#[derive(Debug)]
pub struct Call {
    pub gateway: Arc<Gateway>,
    pub user: User,
    /// When the user's token runs out.
    pub expires_at: Option<SystemTime>,
    pub headers: HeaderMap,
    pub body: Bytes,
    /// The type of the RPC's request.
    input: MessageDescriptor,
    body_kind: RequestBody,
    uri: Uri,
    ids: RawPathParams,
    _upload_slot: Option<UploadSlot>,
}

impl Call {
    pub(super) async fn read(
        gateway: Arc<Gateway>,
        input: MessageDescriptor,
        body_kind: RequestBody,
        user: User,
        expires_at: Option<SystemTime>,
        request: Request,
    ) -> ApiResult<Self> {
        let (mut head, body) = request.into_parts();
        let ids = RawPathParams::from_request_parts(&mut head, &()).await;
        let ids = ids.map_err(|_| ApiError::invalid(Reason::BadPath, "the path is not UTF-8"))?;
        ids.iter().for_each(|(name, id)| spans::record_id(name, id));
        let (body, _upload_slot) = match body_kind {
            RequestBody::None => (Bytes::new(), None),
            RequestBody::Json => (body::read(&head.headers, body, MAX_JSON_BYTES).await?, None),
            RequestBody::File | RequestBody::LargeJson => {
                let room_id = ids.iter().next().map_or("", |(_, id)| id);
                // A viewer may ask for a dry run, and JSON says whether it is one only once read.
                let needed = if body_kind == RequestBody::File {
                    MemberRole::Editor
                } else {
                    MemberRole::Viewer
                };
                upload::read(&gateway, &user, room_id, needed, &head, body).await?
            }
        };
        Ok(Self {
            gateway,
            user,
            expires_at,
            headers: head.headers,
            body,
            input,
            body_kind,
            uri: head.uri,
            ids,
            _upload_slot,
        })
    }

    /// The RPC's request, on the user's behalf.
    pub fn request<M: prost::Name + DeserializeOwned>(&mut self) -> ApiResult<tonic::Request<M>> {
        let message = self.message()?;
        Ok(call::as_user(&self.user, message))
    }

    /// The RPC's request message. The path overrides the query, which overrides the body.
    pub fn message<M: prost::Name + DeserializeOwned>(&mut self) -> ApiResult<M> {
        let mut fields = match self.body_kind {
            RequestBody::Json | RequestBody::LargeJson => {
                decode::Fields::from_json(&mem::take(&mut self.body))?
            }
            RequestBody::None | RequestBody::File => decode::Fields::default(),
        };
        for (name, value) in self.query() {
            fields.set_from_query(&self.input, &name, &value)?;
        }
        for (name, id) in &self.ids {
            fields.set_from_path(&self.input, name, id);
        }
        fields.into_message()
    }

    /// The route's first path parameter.
    pub fn id(&self) -> &str {
        self.ids.iter().next().map_or("", |(_, id)| id)
    }

    pub fn query(&self) -> url::form_urlencoded::Parse<'_> {
        url::form_urlencoded::parse(self.uri.query().unwrap_or_default().as_bytes())
    }
}
