//! Starts replicas on one database, and calls them as users.

use std::fmt::Debug;
use std::time::Duration;

use charrette_auth::User;
use charrette_proto::canvas::v1::watch_room_response::Event;
use charrette_runtime::{
    CanvasClient, Context, PeerArgs, Peers, RuntimeArgs, Service, Shutdown, call, status,
};
use charrette_store::testing::TestDatabase;
use serde::de::DeserializeOwned;
use tokio::net::TcpListener;
use tokio::time::timeout;
use tonic::{Request, Streaming};

use super::*;
use crate::{Config, Settings};

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Deployment {
    pub database: TestDatabase,
}

pub struct Replica {
    peers: Peers,
    pub shutdown: Shutdown,
}

impl Deployment {
    pub async fn new() -> Self {
        Self { database: TestDatabase::new().await.unwrap() }
    }

    /// On SQLite only polling tells one replica of another's writes. On PostgreSQL notices must.
    pub async fn replica(&self) -> Replica {
        let poll = if self.is_postgres() { 10 * PATIENCE } else { Duration::from_millis(20) };
        self.replica_with(Settings { room_poll_interval: poll, ..Settings::default() }).await
    }

    pub async fn replica_with(&self, settings: Settings) -> Replica {
        self.start(settings, RuntimeArgs::default()).await
    }

    pub async fn start(&self, settings: Settings, runtime: RuntimeArgs) -> Replica {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let canvas_url = vec![format!("http://{}", listener.local_addr().unwrap())];
        let urls = PeerArgs { canvas_url, ..PeerArgs::default() };
        let context = Context::new(Service::Canvas, listener, &runtime, &urls).unwrap();
        let replica = Replica {
            peers: Peers::new(Service::Session, &urls, &runtime.tls, None),
            shutdown: context.shutdown.clone(),
        };
        let config = Config { database: self.database.args.clone(), settings };
        tokio::spawn(async { crate::serve(config, context).await.unwrap() });
        replica
    }

    pub fn is_postgres(&self) -> bool {
        self.database.args.database_url.is_some()
    }
}

impl Replica {
    /// A user on a connection of their own, in no room yet.
    pub fn user(&self, name: &str) -> Caller {
        let (client, user) = (self.peers.canvas().unwrap(), User::new(name).unwrap());
        Caller { client, user, room_id: String::new() }
    }

    /// Ana, in a new room of hers.
    pub async fn owner(&self, template: &str) -> Caller {
        let ana = self.user("ana");
        let room = ana.create(json!({"template": template})).await.unwrap();
        Caller { room_id: room.id, ..ana }
    }

    /// A user at the door of the room that `other` is in.
    pub fn visitor(&self, name: &str, other: &Caller) -> Caller {
        Caller { room_id: other.room_id.clone(), ..self.user(name) }
    }
}

/// A user and the room that their calls are about. Requests are written as proto3 JSON.
#[derive(Clone)]
pub struct Caller {
    pub client: CanvasClient,
    user: User,
    pub room_id: String,
}

macro_rules! calls {
    ($($rpc:ident -> $response:ty),* $(,)?) => {
        $(pub async fn $rpc(&self, fields: Value) -> tonic::Result<$response> {
            Ok(self.client.clone().$rpc(self.request(fields)).await?.into_inner())
        })*
    };
}

impl Caller {
    calls! {
        get_room -> GetRoomResponse,
        update_room -> UpdateRoomResponse,
        delete_room -> DeleteRoomResponse,
        get_access -> GetAccessResponse,
        apply_change -> ApplyChangeResponse,
        apply_plan -> ApplyPlanResponse,
        undo_change -> UndoChangeResponse,
        restore_version -> RestoreVersionResponse,
        list_changes -> ListChangesResponse,
        watch_room -> Streaming<WatchRoomResponse>,
        view_room -> ViewRoomResponse,
        export_room -> ExportRoomResponse,
        adopt_room -> AdoptRoomResponse,
        copy_with_plan -> CopyWithPlanResponse,
        scan_files -> ScanFilesResponse,
        compare_versions -> CompareVersionsResponse,
        create_comment -> CreateCommentResponse,
        list_comments -> ListCommentsResponse,
        update_comment -> UpdateCommentResponse,
        delete_comment -> DeleteCommentResponse,
        list_members -> ListMembersResponse,
        set_member -> SetMemberResponse,
        remove_member -> RemoveMemberResponse,
        update_presence -> UpdatePresenceResponse,
    }

    fn request<T: DeserializeOwned>(&self, mut fields: Value) -> Request<T> {
        fields["roomId"] = self.room_id.clone().into();
        self.signed(parse(fields))
    }

    pub fn signed<T>(&self, message: T) -> Request<T> {
        call::as_user(&self.user, message)
    }

    pub async fn create(&self, fields: Value) -> tonic::Result<Room> {
        let response = self.client.clone().create_room(self.signed(parse(fields))).await?;
        Ok(response.into_inner().room.unwrap())
    }

    pub async fn list_rooms(&self, fields: Value) -> tonic::Result<ListRoomsResponse> {
        Ok(self.client.clone().list_rooms(self.signed(parse(fields))).await?.into_inner())
    }

    pub async fn import(&self, content: &[u8], fields: Value) -> tonic::Result<Change> {
        let mut request: Request<ImportDiagramRequest> = self.request(fields);
        request.get_mut().content = content.to_vec();
        Ok(self.client.clone().import_diagram(request).await?.into_inner().change.unwrap())
    }

    pub async fn room(&self) -> Room {
        self.get_room(json!({})).await.unwrap().room.unwrap()
    }

    /// The room's diagram, records, document and views, and its version.
    pub async fn contents(&self, version: Option<i64>) -> Room {
        let room = self.get_room(json!({"version": version})).await.unwrap().room.unwrap();
        let Room {
            version,
            nodes,
            edges,
            groups,
            records,
            flows,
            decisions,
            sections,
            views,
            direction,
            ..
        } = room;
        Room {
            version,
            nodes,
            edges,
            groups,
            records,
            flows,
            decisions,
            sections,
            views,
            direction,
            ..Room::default()
        }
    }

    pub async fn edit(&self, ops: Value) -> Change {
        self.apply_change(json!({"ops": ops})).await.unwrap().change.unwrap()
    }

    pub async fn draw(&self, plan: Value) -> Change {
        self.apply_plan(json!({"plan": plan})).await.unwrap().change.unwrap()
    }

    pub async fn undo(&self, change: &Change) -> Change {
        self.undo_change(json!({"changeId": change.id})).await.unwrap().change.unwrap()
    }

    pub async fn admit(&self, user: &str, role: MemberRole) {
        self.set_member(json!({"user": user, "role": role})).await.unwrap();
    }

    pub async fn watch(&self, after: Option<i64>) -> Watch {
        self.watch_with(json!({"afterVersion": after})).await
    }

    pub async fn watch_with(&self, fields: Value) -> Watch {
        let mut stream = self.watch_room(fields).await.unwrap();
        match stream.message().await.unwrap().unwrap().event {
            Some(Event::StartedAfter(started_after)) => Watch { stream, started_after },
            other => panic!("the stream began with {other:?}"),
        }
    }
}

pub struct Watch {
    stream: Streaming<WatchRoomResponse>,
    pub started_after: i64,
}

impl Watch {
    pub async fn next(&mut self) -> tonic::Result<Event> {
        let response = timeout(PATIENCE, self.stream.message()).await.unwrap()?;
        Ok(response.unwrap().event.unwrap())
    }

    /// The title and the role that the next event gives.
    pub async fn room(&mut self) -> (String, MemberRole) {
        match self.next().await {
            Ok(Event::Room(room)) => (room.title.clone(), room.role()),
            other => panic!("expected the room, got {other:?}"),
        }
    }

    pub async fn comment(&mut self) -> Comment {
        match self.next().await {
            Ok(Event::Comment(comment)) => comment,
            other => panic!("expected a comment, got {other:?}"),
        }
    }

    pub async fn change(&mut self) -> Change {
        match self.next().await {
            Ok(Event::Change(change)) => change,
            other => panic!("expected a change, got {other:?}"),
        }
    }
}

pub fn parse<T: DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

/// The ops that add one node, whose id is its label.
pub fn add(label: impl ToString) -> Value {
    json!([{"addNode": {"id": label.to_string(), "label": label.to_string()}}])
}

/// Checks that a call failed with this code and reason, and returns its message.
#[track_caller]
pub fn refusal<T: Debug>(result: tonic::Result<T>, code: Code, reason: &str) -> String {
    let error = result.unwrap_err();
    assert_eq!((error.code(), status::reason(&error).as_deref()), (code, Some(reason)), "{error}");
    error.message().to_owned()
}
