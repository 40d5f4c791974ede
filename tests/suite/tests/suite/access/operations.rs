//! Every RPC, its HTTP route, and the least that a caller must be to use it.

use charrette_proto::{canvas::v1::*, session::v1::*};
use prost::Message;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    SignedIn,
    Viewer,
    Editor,
    Owner,
    Service,
}

pub struct Operation {
    pub rpc: &'static str,
    /// Such as `GET /v1/rooms/{roomId}`, or empty.
    pub route: &'static str,
    pub needs: Level,
    /// The request message as JSON.
    pub fields: Value,
    pub encoded: Vec<u8>,
}

/// The things that the operations are tried on.
pub struct Ids {
    pub room: String,
    /// A copy of the room, with the same members.
    pub copy: String,
    pub change: String,
    /// One that the caller wrote.
    pub comment: String,
    pub session: String,
    pub turn: String,
}

fn op<M: DeserializeOwned + Message>(
    route: &'static str,
    needs: Level,
    fields: &[&Value],
) -> Operation {
    let request_name = std::any::type_name::<M>().rsplit("::").next().unwrap();
    let fields: Value = fields.iter().flat_map(|part| part.as_object().unwrap().clone()).collect();
    let encoded = serde_json::from_value::<M>(fields.clone()).unwrap().encode_to_vec();
    Operation { rpc: request_name.trim_end_matches("Request"), route, needs, fields, encoded }
}

fn internal(rpc: &'static str) -> Operation {
    Operation { rpc, route: "", needs: Level::Service, fields: json!({}), encoded: Vec::new() }
}

/// In an order in which each still has what it needs: the deletions come last.
#[rustfmt::skip]
pub fn all(ids: &Ids) -> Vec<Operation> {
    use Level::*;
    let room = &json!({"roomId": ids.room});
    let session = &json!({"sessionId": ids.session});
    let turn = &json!({"turnId": ids.turn});
    let comment = &json!({"commentId": ids.comment});
    let words = &json!({"text": "Why?"});
    let title = &json!({"title": "Renamed"});
    let guest = &json!({"user": "guest"});
    let plan = &json!({"plan": {"id": "p1", "components": [{"id": "c1", "name": "Planned"}]}});
    // `graph LR; A-->B`
    let file = &json!({"content": "Z3JhcGggTFI7IEEtLT5C"});
    vec![
        op::<GetInfoRequest>("GET /v1/info", SignedIn, &[]),
        op::<ListTemplatesRequest>("GET /v1/templates", SignedIn, &[]),
        op::<ExportTemplateRequest>("GET /v1/templates/{templateId}/export", SignedIn, &[&json!({"templateId": "microservices"})]),
        op::<CreateRoomRequest>("POST /v1/rooms", SignedIn, &[]),
        op::<ListPeopleRequest>("GET /v1/people", SignedIn, &[]),
        op::<ListRoomsRequest>("GET /v1/rooms", SignedIn, &[]),

        op::<GetRoomRequest>("GET /v1/rooms/{roomId}", Viewer, &[room]),
        op::<CreateRoomRequest>("POST /v1/rooms", Viewer, &[&json!({"from": ids.room})]),
        op::<CopyWithPlanRequest>("", Viewer, &[room, plan]),
        op::<GetAccessRequest>("", Viewer, &[room]),
        op::<ListChangesRequest>("GET /v1/rooms/{roomId}/changes", Viewer, &[room]),
        op::<CompareVersionsRequest>("GET /v1/rooms/{roomId}/difference", Viewer, &[room]),
        op::<WatchRoomRequest>("GET /v1/rooms/{roomId}/events", Viewer, &[room]),
        op::<ExportRoomRequest>("GET /v1/rooms/{roomId}/export", Viewer, &[room]),
        op::<ViewRoomRequest>("GET /v1/rooms/{roomId}/view", Viewer, &[room]),
        op::<ReviewRoomRequest>("GET /v1/rooms/{roomId}/review", Viewer, &[room]),
        op::<ListMembersRequest>("GET /v1/rooms/{roomId}/members", Viewer, &[room]),
        op::<UpdatePresenceRequest>("POST /v1/rooms/{roomId}/presence", Viewer, &[room, &json!({"clientId": "tab"})]),
        op::<CreateCommentRequest>("POST /v1/rooms/{roomId}/comments", Viewer, &[room, words]),
        op::<ListCommentsRequest>("GET /v1/rooms/{roomId}/comments", Viewer, &[room]),
        op::<UpdateCommentRequest>("PATCH /v1/rooms/{roomId}/comments/{commentId}", Viewer, &[room, comment, words]),
        op::<DeleteCommentRequest>("DELETE /v1/rooms/{roomId}/comments/{commentId}", Viewer, &[room, comment]),
        op::<UpdateRoomRequest>("PATCH /v1/rooms/{roomId}", Editor, &[room, title]),
        op::<UndoChangeRequest>("POST /v1/rooms/{roomId}/changes/{changeId}/undo", Editor, &[room, &json!({"changeId": ids.change})]),
        op::<ApplyChangeRequest>("POST /v1/rooms/{roomId}/changes", Editor, &[room, &json!({"ops": [{"addNode": {"label": "New"}}]})]),
        op::<ApplyPlanRequest>("", Editor, &[room, plan]),
        op::<ImportDiagramRequest>("POST /v1/rooms/{roomId}/import", Editor, &[room, file]),
        op::<ScanFilesRequest>("POST /v1/rooms/{roomId}/scan", Editor, &[room, &json!({"files": [file]})]),
        op::<AcceptFindingRequest>("POST /v1/rooms/{roomId}/review/accept", Editor, &[room, &json!({"rule": "dangling-queue", "reason": "Known"})]),
        op::<RestoreVersionRequest>("POST /v1/rooms/{roomId}/restore", Editor, &[room, &json!({"version": "1"})]),
        op::<AdoptRoomRequest>("POST /v1/rooms/{roomId}/adopt", Editor, &[room, &json!({"from": ids.copy})]),
        op::<SetMemberRequest>("PUT /v1/rooms/{roomId}/members/{user}", Owner, &[room, guest, &json!({"role": "MEMBER_ROLE_VIEWER"})]),
        op::<InviteMemberRequest>("POST /v1/rooms/{roomId}/invitations", Owner, &[room, &json!({"person": "guest@shop.test", "role": "MEMBER_ROLE_VIEWER"})]),
        op::<RemoveMemberRequest>("DELETE /v1/rooms/{roomId}/members/{user}", Owner, &[room, guest]),

        op::<CreateSessionRequest>("POST /v1/rooms/{roomId}/sessions", Editor, &[room]),
        op::<ListSessionsRequest>("GET /v1/rooms/{roomId}/sessions", Viewer, &[room]),
        op::<GetSessionRequest>("GET /v1/sessions/{sessionId}", Viewer, &[session]),
        op::<UpdateSessionRequest>("PATCH /v1/sessions/{sessionId}", Viewer, &[session, title]),
        op::<ListMessagesRequest>("GET /v1/sessions/{sessionId}/messages", Viewer, &[session]),
        op::<ListTurnsRequest>("GET /v1/sessions/{sessionId}/turns", Viewer, &[session]),
        op::<GetTurnRequest>("GET /v1/sessions/{sessionId}/turns/{turnId}", Viewer, &[session, turn]),
        op::<GetPreviewRequest>("GET /v1/sessions/{sessionId}/preview", Viewer, &[session]),
        op::<CreateAlternativeRequest>("POST /v1/sessions/{sessionId}/alternative", Viewer, &[session]),
        op::<WatchSessionRequest>("GET /v1/sessions/{sessionId}/events", Viewer, &[session]),
        op::<CancelTurnRequest>("POST /v1/sessions/{sessionId}/turns/{turnId}/cancel", Viewer, &[session, turn]),
        op::<StartTurnRequest>("POST /v1/sessions/{sessionId}/turns", Editor, &[session, &json!({"generate": {}})]),

        internal("FindMissingRooms"),
        internal("RecordPerson"),
        internal("CheckStorage"),
        internal("CheckReadiness"),
        internal("RunTurn"),
        internal("GetDesigner"),
        internal("Generate"),
        internal("ListModels"),

        op::<DeleteSessionRequest>("DELETE /v1/sessions/{sessionId}", SignedIn, &[session]),
        op::<DeleteRoomRequest>("DELETE /v1/rooms/{roomId}", Owner, &[room]),
    ]
}

/// Every tool of `/mcp`, its arguments, and the least that a caller must be to use it.
pub fn tools(room: &str, plan: &str) -> Vec<(&'static str, Value, Level)> {
    use Level::*;
    let proposal = json!({"sections": [{"title": "Risks", "text": "Few."}]});
    vec![
        ("list_rooms", json!({}), SignedIn),
        ("read_design", json!({"room": room}), Viewer),
        ("review_design", json!({"room": room}), Viewer),
        ("export_design", json!({"room": room, "format": "mermaid"}), Viewer),
        ("apply_plan", json!({"room": room, "plan": plan}), Editor),
        ("propose_change", json!({"room": room, "proposal": proposal}), Editor),
        ("ask_designer", json!({"room": room, "message": "Why?"}), Editor),
        ("import_design", json!({"room": room, "text": "graph LR; A-->B"}), Editor),
        (
            "accept_finding",
            json!({"room": room, "rule": "dangling-queue", "reason": "Known"}),
            Editor,
        ),
    ]
}
