//! One entry of the route table: enough to serve it, and to describe it.

use futures::future::BoxFuture;
use http::{Method, StatusCode};
use prost_reflect::MethodDescriptor;

use super::{body::RequestBody, call::Call};
use crate::error::ApiResult;

#[derive(Debug)]
pub struct Route {
    pub method: Method,
    /// Its parameters are the JSON names of the request's fields.
    pub path: &'static str,
    pub rpc: MethodDescriptor,
    pub body: RequestBody,
    pub reply: Reply,
    pub handler: fn(Call) -> BoxFuture<'static, ApiResult>,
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

/// The contracts' entry for the RPC that a generated client's `method` calls.
#[expect(clippy::expect_used, reason = "the route table is built once, before any request")]
pub fn rpc(method: &str) -> MethodDescriptor {
    let name = method.replace('_', "");
    let found = charrette_proto::descriptors().services().find_map(|service| {
        service.methods().find(|method| method.name().eq_ignore_ascii_case(&name))
    });
    found.expect("every route names an RPC of the contracts")
}

impl Route {
    /// The names of the parameters in the path.
    pub fn path_parameters(&self) -> impl Iterator<Item = &'static str> {
        self.path.split('/').filter_map(|segment| segment.strip_prefix('{')?.strip_suffix('}'))
    }
}
