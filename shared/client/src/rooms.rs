//! Rooms, their changes, and templates.

use charrette_proto::canvas::v1::{
    ApplyChangeRequest, Change, CreateRoomRequest, Difference, ExportRoomRequest, File,
    ListRoomsResponse, ListTemplatesResponse, Room, RoomInfo, ScanFilesRequest, ScanFilesResponse,
    Template, UndoChangeRequest,
};
use percent_encoding::percent_decode_str;
use reqwest::{Method, header::CONTENT_TYPE};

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
        self.room_at(room_id, None).await
    }

    /// The room as it was at a version, or the latest.
    pub async fn room_at(&self, room_id: &str, version: Option<i64>) -> Result<Room> {
        let version = version.map(|version| version.to_string()).unwrap_or_default();
        self.get(&["rooms", room_id]).query_if_set("version", &version).message().await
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
        self.import_page(room_id, content, "").await
    }

    /// Like [`import`](Self::import), for the page of a draw.io file that has this name or number.
    pub async fn import_page(&self, room_id: &str, content: Vec<u8>, page: &str) -> Result<Change> {
        let import = self.post(&["rooms", room_id, "import"]);
        // A server of an earlier release refuses the parameter, even empty.
        let import = if page.is_empty() { import } else { import.query("page", page) };
        import.file(content).message().await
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
        let (room_id, format, view) = (room_id.into(), format.into(), view.into());
        let request = ExportRoomRequest { room_id, format, view, ..Default::default() };
        Ok(self.export_file(&request).await?.content)
    }

    /// The room as a file, with its warnings and without a name. Retries.
    pub async fn export_file(&self, request: &ExportRoomRequest) -> Result<File> {
        let ExportRoomRequest {
            room_id,
            format,
            version,
            view,
            since,
            hide,
            collapse,
            theme,
            against,
        } = request;
        let [version, since] =
            [version, since].map(|it| it.map(|it| it.to_string()).unwrap_or_default());
        let fields = [
            ("format", format),
            ("version", &version),
            ("view", view),
            ("since", &since),
            ("theme", theme),
            ("against", against),
        ];
        let fields = (fields.into_iter().filter(|(_, value)| !value.is_empty()))
            .chain(hide.iter().map(|kind| ("hide", kind)))
            .chain(collapse.iter().map(|group| ("collapse", group)));
        let export = self.get(&["rooms", room_id, "export"]);
        let export = fields.fold(export, |export, (name, value)| export.query(name, value));
        let response = export.retrying().send().await?;

        let header = |name: &str| response.headers().get(name).and_then(|it| it.to_str().ok());
        let content_type = header(CONTENT_TYPE.as_str()).unwrap_or_default().into();
        let warnings =
            (header("x-charrette-warnings").into_iter().flat_map(|list| list.split(',')))
                .map(|warning| percent_decode_str(warning.trim()).decode_utf8_lossy().into())
                .collect();
        let content = response.bytes().await.map_err(Error::incomplete)?.into();
        Ok(File { content, content_type, warnings, name: String::new() })
    }

    pub async fn templates(&self) -> Result<Vec<Template>> {
        Ok(self.get(&["templates"]).message::<ListTemplatesResponse>().await?.templates)
    }
}
