//! One entry of the route table: enough to serve it, and to describe it.

use std::sync::LazyLock;

use futures::future::BoxFuture;
use http::{Method, StatusCode};
use prost_reflect::{DescriptorPool, MethodDescriptor};

use super::Call;
use crate::error::ApiResult;

static CONTRACTS: LazyLock<DescriptorPool> =
    LazyLock::new(|| DescriptorPool::decode(charrette_proto::DESCRIPTORS).unwrap_or_default());

#[derive(Debug)]
pub struct Route {
    pub method: Method,
    /// Its parameters are the JSON names of the request's fields.
    pub path: &'static str,
    /// The RPC behind it, as the generated client spells it.
    pub rpc: &'static str,
    pub body: RequestBody,
    pub reply: Reply,
    pub handler: fn(Call) -> BoxFuture<'static, ApiResult>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RequestBody {
    None,
    /// The request message.
    Json,
    /// A file to import.
    File,
}

#[derive(Clone, Copy, Debug)]
pub enum Reply {
    /// One `field` of the response message, or all of it when that is empty.
    Json {
        status: StatusCode,
        field: &'static str,
    },
    /// A turn: 202 as it starts, or 200 when waited for.
    StartedTurn,
    File,
    Events,
}

impl RequestBody {
    pub fn usual_for(method: &Method) -> Self {
        if matches!(*method, Method::GET | Method::DELETE) { Self::None } else { Self::Json }
    }
}

impl Route {
    /// The RPC's entry in the contracts.
    pub fn descriptor(&self) -> Option<MethodDescriptor> {
        let name = self.rpc.replace('_', "");
        CONTRACTS.services().find_map(|service| {
            service.methods().find(|method| method.name().eq_ignore_ascii_case(&name))
        })
    }

    /// The names of the parameters in the path.
    pub fn path_parameters(&self) -> impl Iterator<Item = &'static str> {
        self.path.split('/').filter_map(|segment| segment.strip_prefix('{')?.strip_suffix('}'))
    }
}
