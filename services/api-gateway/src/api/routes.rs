//! The route table. The router and `/openapi.json` are both made from it.

use std::sync::LazyLock;

use http::{Method, StatusCode};
use prost::Message;

use super::{
    body::RequestBody,
    call::Call,
    events, files, reply,
    route::{Reply, Route, rpc},
    turns,
};

/// `METHOD path => service.rpc, STATUS field` answers with that field of the RPC's response,
/// or with all of it if none is named. `METHOD path => rpc by handler, reply` has its own code.
macro_rules! route {
    ($method:ident $path:literal => $service:ident.$rpc:ident, $status:ident $($field:ident)?) => {
        route!($method $path => $rpc by async |mut call: Call| {
            let request = call.request()?;
            let response = call.gateway.$service.clone().$rpc(request).await?.into_inner();
            reply::json(StatusCode::$status, response.encoded_len(), response$(.$field)?).await
        }, Reply::Json { status: StatusCode::$status, field: stringify!($($field)?) })
    };
    ($method:ident $path:literal => $rpc:ident by $handler:expr, $reply:expr) => {
        Route {
            method: Method::$method,
            path: $path,
            rpc: rpc(stringify!($rpc)),
            body: RequestBody::usual_for(&Method::$method),
            reply: $reply,
            handler: |call| Box::pin(async move { $handler(call).await }),
        }
    };
}

#[rustfmt::skip]
pub static ROUTES: LazyLock<Vec<Route>> = LazyLock::new(|| vec![
    route!(GET "/v1/info" => session.get_info, OK),

    route!(POST "/v1/rooms" => canvas.create_room, CREATED room),
    route!(GET "/v1/rooms" => canvas.list_rooms, OK),
    route!(GET "/v1/rooms/{roomId}" => canvas.get_room, OK room),
    route!(PATCH "/v1/rooms/{roomId}" => canvas.update_room, OK room),
    route!(DELETE "/v1/rooms/{roomId}" => canvas.delete_room, NO_CONTENT),
    route!(GET "/v1/rooms/{roomId}/events" => watch_room by events::of_room, Reply::Events),

    route!(POST "/v1/rooms/{roomId}/changes" => canvas.apply_change, OK change),
    route!(GET "/v1/rooms/{roomId}/changes" => canvas.list_changes, OK),
    route!(POST "/v1/rooms/{roomId}/changes/{changeId}/undo" => canvas.undo_change, OK change),
    route!(POST "/v1/rooms/{roomId}/restore" => canvas.restore_version, OK change),
    route!(GET "/v1/rooms/{roomId}/difference" => canvas.compare_versions, OK difference),
    route!(POST "/v1/rooms/{roomId}/adopt" => canvas.adopt_room, OK),

    Route {
        body: RequestBody::File,
        ..route!(POST "/v1/rooms/{roomId}/import" => import_diagram by files::import,
            Reply::Json { status: StatusCode::OK, field: "change" })
    },
    Route {
        body: RequestBody::LargeJson,
        ..route!(POST "/v1/rooms/{roomId}/scan" => canvas.scan_files, OK)
    },
    route!(GET "/v1/rooms/{roomId}/view" => canvas.view_room, OK),
    route!(GET "/v1/rooms/{roomId}/export" => export_room by files::export_room, Reply::File),
    route!(GET "/v1/templates" => canvas.list_templates, OK),
    route!(GET "/v1/templates/{templateId}/export" => export_template by files::export_template,
        Reply::File),

    route!(GET "/v1/rooms/{roomId}/review" => canvas.review_room, OK review),
    route!(POST "/v1/rooms/{roomId}/review/accept" => canvas.accept_finding, OK change),

    route!(POST "/v1/rooms/{roomId}/comments" => canvas.create_comment, CREATED comment),
    route!(GET "/v1/rooms/{roomId}/comments" => canvas.list_comments, OK),
    route!(PATCH "/v1/rooms/{roomId}/comments/{commentId}" => canvas.update_comment, OK comment),
    route!(DELETE "/v1/rooms/{roomId}/comments/{commentId}" => canvas.delete_comment, NO_CONTENT),

    route!(GET "/v1/rooms/{roomId}/members" => canvas.list_members, OK),
    route!(PUT "/v1/rooms/{roomId}/members/{user}" => canvas.set_member, OK member),
    route!(DELETE "/v1/rooms/{roomId}/members/{user}" => canvas.remove_member, NO_CONTENT),
    route!(POST "/v1/rooms/{roomId}/invitations" => canvas.invite_member, OK member),
    route!(POST "/v1/rooms/{roomId}/presence" => canvas.update_presence, OK),
    route!(GET "/v1/people" => canvas.list_people, OK),

    route!(POST "/v1/rooms/{roomId}/sessions" => session.create_session, CREATED session),
    route!(GET "/v1/rooms/{roomId}/sessions" => session.list_sessions, OK),
    route!(GET "/v1/sessions/{sessionId}" => session.get_session, OK session),
    route!(PATCH "/v1/sessions/{sessionId}" => session.update_session, OK session),
    route!(DELETE "/v1/sessions/{sessionId}" => session.delete_session, NO_CONTENT),
    route!(GET "/v1/sessions/{sessionId}/messages" => session.list_messages, OK),
    route!(GET "/v1/sessions/{sessionId}/preview" => session.get_preview, OK preview),
    route!(POST "/v1/sessions/{sessionId}/alternative" => session.create_alternative, CREATED room),
    route!(GET "/v1/sessions/{sessionId}/events" => watch_session by events::of_session,
        Reply::Events),

    route!(POST "/v1/sessions/{sessionId}/turns" => start_turn by turns::start, Reply::StartedTurn),
    route!(GET "/v1/sessions/{sessionId}/turns" => session.list_turns, OK),
    route!(GET "/v1/sessions/{sessionId}/turns/{turnId}" => get_turn by turns::get,
        Reply::Json { status: StatusCode::OK, field: "turn" }),
    route!(POST "/v1/sessions/{sessionId}/turns/{turnId}/cancel" => session.cancel_turn, OK turn),
]);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_route_names_fields_that_its_rpc_has() {
        for route in ROUTES.iter() {
            let rpc = &route.rpc;
            for parameter in route.path_parameters() {
                assert!(rpc.input().get_field_by_json_name(parameter).is_some(), "{parameter}");
            }
            if let Reply::Json { field, .. } = route.reply {
                assert!(field.is_empty() || rpc.output().get_field_by_name(field).is_some());
            }
        }
    }
}
