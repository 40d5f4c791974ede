//! What every `--json` result says about its room.

use charrette_proto::canvas::v1::Room;
use serde::Serialize;

use crate::server::Server;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RoomSummary {
    room_id: String,
    link: String,
    title: String,
    version: i64,
    node_count: usize,
    edge_count: usize,
}

impl RoomSummary {
    pub fn of(room: &Room, server: &Server) -> Self {
        Self {
            room_id: room.id.clone(),
            link: server.link(&room.id),
            title: room.title.clone(),
            version: room.version,
            node_count: room.nodes.len(),
            edge_count: room.edges.len(),
        }
    }
}
