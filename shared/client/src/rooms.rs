//! Rooms, their changes, and templates.

use charrette_proto::canvas::v1::{
    ApplyChangeRequest, Change, CreateRoomRequest, Difference, ListRoomsResponse,
    ListTemplatesResponse, Room, RoomInfo, ScanFilesRequest, ScanFilesResponse, Template,
    UndoChangeRequest,
};
use reqwest::Method;

use crate::{
    client::{Client, PAGE_SIZE},
    error::{Error, Result},
};

impl Client {
    /// Retries if the request has a `request_id`.
    pub async fn create_room(&self, request: &CreateRoomRequest) -> Result<Room> {
        self.post(&["rooms"]).body(request)?.retrying_with(&request.request_id).message().await
    }

    pub async fn room(&self, room_id: &str) -> Result<Room> {
        self.get(&["rooms", room_id]).message().await
    }

    /// All of the user's rooms, from every page.
    pub async fn rooms(&self) -> Result<Vec<RoomInfo>> {
        self.search_rooms("").await
    }

    /// Those of the user's rooms whose title holds this text, in any case.
    pub async fn search_rooms(&self, query: &str) -> Result<Vec<RoomInfo>> {
        let (mut rooms, mut token) = (Vec::new(), String::new());
        loop {
            let list = self.get(&["rooms"]).query("pageSize", PAGE_SIZE).query("pageToken", &token);
            let page: ListRoomsResponse = list.query_if_set("query", query).message().await?;
            rooms.extend(page.rooms);
            token = page.next_page_token;
            if token.is_empty() {
                return Ok(rooms);
            }
        }
    }

    pub async fn delete_room(&self, room_id: &str) -> Result<()> {
        self.request(Method::DELETE, &["rooms", room_id]).send().await.map(drop)
    }

    /// Retries if the request has a `request_id`.
    pub async fn apply_change(&self, request: &ApplyChangeRequest) -> Result<Change> {
        let apply = self.post(&["rooms", &request.room_id, "changes"]).body(request)?;
        apply.retrying_with(&request.request_id).message().await
    }

    /// Retries if the request has a `request_id`.
    pub async fn undo_change(&self, request: &UndoChangeRequest) -> Result<Change> {
        let undo = self.post(&["rooms", &request.room_id, "changes", &request.change_id, "undo"]);
        undo.body(request)?.retrying_with(&request.request_id).message().await
    }

    /// Adds a file to a room. The server detects its format.
    pub async fn import(&self, room_id: &str, content: Vec<u8>) -> Result<Change> {
        self.post(&["rooms", room_id, "import"]).file(content).message().await
    }

    /// Adds the system that files describe, or updates the room from it. Retries if the request has
    /// a `request_id`.
    pub async fn scan_files(&self, request: &ScanFilesRequest) -> Result<ScanFilesResponse> {
        let scan = self.post(&["rooms", &request.room_id, "scan"]).body(request)?;
        scan.retrying_with(&request.request_id).message().await
    }

    /// What has changed in the room since a version. Retries.
    pub async fn difference(&self, room_id: &str, since: i64) -> Result<Difference> {
        let compare = self.get(&["rooms", room_id, "difference"]);
        compare.query("since", &since.to_string()).retrying().message().await
    }

    /// The room in the format of this name. Retries.
    pub async fn export(&self, room_id: &str, format: &str) -> Result<Vec<u8>> {
        self.export_view(room_id, format, "").await
    }

    /// The part of the room that a view such as `flow:Pay` names, or all of it for none. Retries.
    pub async fn export_view(&self, room_id: &str, format: &str, view: &str) -> Result<Vec<u8>> {
        let mut export = self.get(&["rooms", room_id, "export"]).query("format", format);
        if !view.is_empty() {
            export = export.query("view", view);
        }
        Ok(export.retrying().send().await?.bytes().await.map_err(Error::incomplete)?.into())
    }

    pub async fn templates(&self) -> Result<Vec<Template>> {
        Ok(self.get(&["templates"]).message::<ListTemplatesResponse>().await?.templates)
    }
}
