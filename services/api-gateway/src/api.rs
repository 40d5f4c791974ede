//! The routes under `/v1`: each is one RPC, made as the user who sent the request.

pub mod body;
mod call;
mod decode;
mod events;
mod files;
mod reply;
mod route;
mod routes;
mod turns;
pub mod upload;

pub use self::files::WARNINGS;
use std::sync::Arc;

use axum::{
    Router,
    extract::{Request, State},
    routing::{MethodFilter, on},
};
use charrette_runtime::{offload, status};

use self::call::Call;
pub use self::{
    body::RequestBody,
    decode::{check_parts, is_query_field},
    events::StreamSlot,
    route::{Reply, Route},
    routes::ROUTES,
};
use crate::{error::ApiResult, gateway::Gateway};

pub fn router() -> Router<Arc<Gateway>> {
    ROUTES.iter().fold(Router::new(), |router, route| {
        let Ok(method) = MethodFilter::try_from(route.method.clone()) else { return router };
        let handler = move |State(gateway), request| admit(gateway, route, request);
        router.route(route.path, on(method, handler))
    })
}

/// Runs a route's handler, if the gateway has a free slot and the user is known and within their limits.
async fn admit(gateway: Arc<Gateway>, route: &'static Route, request: Request) -> ApiResult {
    // Shed before checking a signature, which is most of what a refused request would cost.
    let _slot = gateway.request_slots.try_acquire().map_err(|_| status::overloaded())?;

    let (user, expires_at) = gateway.admit_user(request.headers()).await?;
    let _share = gateway.request_shares.take(&user)?;

    let handled = async {
        let call =
            Call::read(gateway.clone(), route.rpc.input(), route.body, user, expires_at, request)
                .await?;
        // A handler starts by parsing the body.
        let (is_large, handled) = (call.body.len() >= offload::LARGE_BYTES, (route.handler)(call));
        if is_large { offload::start(handled).await? } else { handled.await }
    };
    let handled = gateway.shutdown.out_of_time().run_until_cancelled(handled).await;
    handled.unwrap_or_else(|| Err(status::draining().into()))
}
