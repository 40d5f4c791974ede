//! `CanvasService`: each handler checks its input, calls one method and wraps the result.

mod alternatives;
mod input;
mod people;

use std::sync::Arc;

use charrette_diagram::limits;
use charrette_formats::ExportOptions;
use charrette_proto::canvas::v1::canvas_service_server::CanvasService;
use charrette_proto::canvas::v1::*;
use charrette_runtime::page::PageSize;
use charrette_runtime::{ResponseStream, Shutdown, call};
use charrette_store::Database;
use futures::TryStreamExt;
use tonic::{Request, Response, Status};

use self::input::{caller, idempotency};
use crate::error::Error;
use crate::people::People;
use crate::rooms::{Baseline, Import, Rooms, Source, Upload, Write};
use crate::store::{Access, Idempotency};
use crate::watch::Feeds;

type Reply<T> = tonic::Result<Response<T>>;

pub struct Canvas {
    pub rooms: Rooms,
    pub people: People,
    pub feeds: Feeds,
    pub database: Database,
    pub shutdown: Shutdown,
}

#[tonic::async_trait]
impl CanvasService for Canvas {
    type WatchRoomStream = ResponseStream<WatchRoomResponse>;

    async fn create_room(&self, request: Request<CreateRoomRequest>) -> Reply<CreateRoomResponse> {
        let (user, request) = (call::user(&request)?, request.into_inner());
        input::title(&request.title)?;
        input::external_id(&request.external_id)?;
        input::id("clientId", &request.client_id)?;
        alternatives::check_copy(&request)?;
        let room = self.rooms.create(&user, &request).await?;
        Ok(Response::new(CreateRoomResponse { room: Some(room) }))
    }

    async fn get_room(&self, request: Request<GetRoomRequest>) -> Reply<GetRoomResponse> {
        let (caller, request) = caller(request, |request| &request.room_id)?;
        let room = self.rooms.get(&caller, request.version).await?;
        Ok(Response::new(GetRoomResponse { room: Some(room) }))
    }

    async fn list_rooms(&self, request: Request<ListRoomsRequest>) -> Reply<ListRoomsResponse> {
        let (user, request) = (call::user(&request)?, request.into_inner());
        input::external_id(&request.external_id)?;
        input::query(&request.query)?;
        input::id("from", &request.from)?;
        let after = input::rooms_after(&request.order, &request.page_token)?;
        Ok(Response::new(self.rooms.list(&user, &request, after).await?))
    }

    async fn update_room(&self, request: Request<UpdateRoomRequest>) -> Reply<UpdateRoomResponse> {
        let (caller, request) = caller(request, |request| &request.room_id)?;
        input::title(request.title())?;
        let room = self.rooms.update(&caller, request.title.as_deref()).await?;
        Ok(Response::new(UpdateRoomResponse { room: Some(room) }))
    }

    async fn delete_room(&self, request: Request<DeleteRoomRequest>) -> Reply<DeleteRoomResponse> {
        let (caller, _) = caller(request, |request| &request.room_id)?;
        self.rooms.delete(&caller).await?;
        Ok(Response::new(DeleteRoomResponse {}))
    }

    async fn get_access(&self, request: Request<GetAccessRequest>) -> Reply<GetAccessResponse> {
        let (caller, _) = caller(request, |request| &request.room_id)?;
        let Access { role, version } = self.rooms.access(&caller, MemberRole::Viewer).await?;
        Ok(Response::new(GetAccessResponse { role: role.into(), version }))
    }

    async fn find_missing_rooms(
        &self,
        request: Request<FindMissingRoomsRequest>,
    ) -> Reply<FindMissingRoomsResponse> {
        call::require_service(&request)?;
        let room_ids = input::room_ids(request.into_inner().room_ids)?;
        Ok(Response::new(self.rooms.missing(room_ids).await?))
    }

    async fn check_storage(
        &self,
        request: Request<CheckStorageRequest>,
    ) -> Reply<CheckStorageResponse> {
        call::require_service(&request)?;
        let fault = self.database.health().await.err().map(|fault| fault.summary());
        Ok(Response::new(CheckStorageResponse { fault }))
    }

    async fn apply_change(
        &self,
        request: Request<ApplyChangeRequest>,
    ) -> Reply<ApplyChangeResponse> {
        let (caller, request) = caller(request, |request| &request.room_id)?;
        let caller = caller.with_client(&request.client_id)?;
        let write = Write {
            idempotency: idempotency(&request.request_id, &request)?,
            source: Source::Ops(request.ops.into()),
            expected_version: request.expected_version,
        };
        let (change, _) = self.rooms.write(&caller, write).await?;
        Ok(Response::new(ApplyChangeResponse { change: Some(change) }))
    }

    async fn apply_plan(&self, request: Request<ApplyPlanRequest>) -> Reply<ApplyPlanResponse> {
        let (caller, request) = caller(request, |request| &request.room_id)?;
        let caller = caller.with_client(&request.client_id)?;
        let plan = request.plan.unwrap_or_default();
        limits::check_id("the plan's id", &plan.id).map_err(Error::from)?;
        let write = Write {
            idempotency: Idempotency::Plan(plan.id.clone()),
            source: Source::Plan(Arc::new((plan, request.brief))),
            expected_version: request.expected_version,
        };
        let (change, tally) = if request.dry_run {
            self.rooms.preview(&caller, write).await?
        } else {
            self.rooms.write(&caller, write).await?
        };
        Ok(Response::new(ApplyPlanResponse {
            change: Some(change),
            node_count: tally.nodes,
            edge_count: tally.edges,
            edit_count: tally.edits,
        }))
    }

    async fn undo_change(&self, request: Request<UndoChangeRequest>) -> Reply<UndoChangeResponse> {
        let (caller, request) = caller(request, |request| &request.room_id)?;
        let caller = caller.with_client(&request.client_id)?;
        let idempotency = idempotency(&request.request_id, &request)?;
        let begun = self.rooms.read_ahead_for_undo(&caller, &request.change_id).await;
        let write = Write {
            idempotency,
            source: Source::Undo { change_id: request.change_id, begun },
            expected_version: request.expected_version,
        };
        let (change, _) = self.rooms.write(&caller, write).await?;
        Ok(Response::new(UndoChangeResponse { change: Some(change) }))
    }

    async fn restore_version(
        &self,
        request: Request<RestoreVersionRequest>,
    ) -> Reply<RestoreVersionResponse> {
        let (caller, request) = caller(request, |request| &request.room_id)?;
        let caller = caller.with_client(&request.client_id)?;
        let write = Write {
            idempotency: idempotency(&request.request_id, &request)?,
            source: Source::Restore(input::version_to_restore(request.version)?),
            expected_version: request.expected_version,
        };
        let (change, _) = self.rooms.write(&caller, write).await?;
        Ok(Response::new(RestoreVersionResponse { change: Some(change) }))
    }

    async fn list_changes(
        &self,
        request: Request<ListChangesRequest>,
    ) -> Reply<ListChangesResponse> {
        let (caller, request) = caller(request, |request| &request.room_id)?;
        Ok(Response::new(self.rooms.changes(&caller, &request).await?))
    }

    async fn compare_versions(
        &self,
        request: Request<CompareVersionsRequest>,
    ) -> Reply<CompareVersionsResponse> {
        let (caller, request) = caller(request, |request| &request.room_id)?;
        let baseline = Baseline { against: &request.against, since: request.since };
        let difference = self.rooms.compare(&caller, baseline, request.version).await?;
        Ok(Response::new(CompareVersionsResponse { difference: Some(difference) }))
    }

    async fn watch_room(&self, request: Request<WatchRoomRequest>) -> Reply<Self::WatchRoomStream> {
        let (caller, request) = caller(request, |request| &request.room_id)?;
        let events = self.feeds.watch(caller, request).await?.map_err(Status::from);
        Ok(Response::new(self.shutdown.end_when_stopping(events)))
    }

    async fn adopt_room(&self, request: Request<AdoptRoomRequest>) -> Reply<AdoptRoomResponse> {
        let (caller, request) = caller(request, |request| &request.room_id)?;
        let caller = caller.with_client(&request.client_id)?;
        let verdict = alternatives::verdict(&request)?;
        let idempotency = idempotency(&request.request_id, &request)?;
        let change = self.rooms.adopt(&caller, &request, verdict, idempotency).await?;
        let (change, difference) = self.rooms.with_difference(&caller, change).await?;
        Ok(Response::new(AdoptRoomResponse { change: Some(change), difference: Some(difference) }))
    }

    async fn copy_with_plan(
        &self,
        request: Request<CopyWithPlanRequest>,
    ) -> Reply<CopyWithPlanResponse> {
        let (user, request) = (call::user(&request)?, request.into_inner());
        input::title(&request.title)?;
        let room = self.rooms.copy_with_plan(&user, request).await?;
        Ok(Response::new(CopyWithPlanResponse { room }))
    }

    async fn import_diagram(
        &self,
        request: Request<ImportDiagramRequest>,
    ) -> Reply<ImportDiagramResponse> {
        let (caller, request) = caller(request, |request| &request.room_id)?;
        let caller = caller.with_client(&request.client_id)?;
        let import = Import {
            idempotency: idempotency(&request.request_id, &request)?,
            upload: Upload::File {
                format: input::format(&request.format)?,
                content: request.content,
            },
            source: input::source(request.source)?,
            page: input::page(request.page)?,
            sync: request.sync,
            dry_run: request.dry_run,
            expected_version: request.expected_version,
        };
        let (change, pages) = self.rooms.import(&caller, import).await?;
        Ok(Response::new(ImportDiagramResponse {
            change: Some(change),
            pages: pages.names,
            page: pages.read,
        }))
    }

    async fn scan_files(&self, request: Request<ScanFilesRequest>) -> Reply<ScanFilesResponse> {
        let (caller, request) = caller(request, |request| &request.room_id)?;
        let caller = caller.with_client(&request.client_id)?;
        let import = Import {
            idempotency: idempotency(&request.request_id, &request)?,
            upload: Upload::Folder(input::files(request.files)?),
            source: input::source(request.source)?,
            page: input::page(request.page)?,
            sync: request.sync,
            dry_run: request.dry_run,
            expected_version: request.expected_version,
        };
        let (change, pages) = self.rooms.import(&caller, import).await?;
        let (change, difference) = self.rooms.with_difference(&caller, change).await?;
        Ok(Response::new(ScanFilesResponse {
            change: Some(change),
            difference: Some(difference),
            pages: pages.names,
            page: pages.read,
        }))
    }

    async fn view_room(&self, request: Request<ViewRoomRequest>) -> Reply<ViewRoomResponse> {
        let (caller, request) = caller(request, |request| &request.room_id)?;
        let ViewRoomRequest { view, hide, collapse, version, .. } = request;
        let view = input::view(charrette_view::Request { view, hide, collapse }, None)?;
        Ok(Response::new(self.rooms.view(&caller, version, view).await?))
    }

    async fn export_room(&self, request: Request<ExportRoomRequest>) -> Reply<ExportRoomResponse> {
        let (caller, request) = caller(request, |request| &request.room_id)?;
        let format = input::export_format(&request.format)?;
        let ExportRoomRequest { view, hide, collapse, .. } = request;
        let baseline = (request.since.is_some() || !request.against.is_empty())
            .then_some(Baseline { against: &request.against, since: request.since });
        let view = input::view(charrette_view::Request { view, hide, collapse }, baseline)?;
        let theme = input::theme(&request.theme)?;
        let file = match baseline {
            Some(baseline) => {
                self.rooms.export_changes(&caller, baseline, request.version, format, theme).await?
            }
            None => {
                let options = ExportOptions { view, theme };
                self.rooms.export(&caller, request.version, format, options).await?
            }
        };
        Ok(Response::new(ExportRoomResponse { file: Some(file) }))
    }

    async fn list_templates(
        &self,
        _: Request<ListTemplatesRequest>,
    ) -> Reply<ListTemplatesResponse> {
        let templates = charrette_templates::all().iter().map(|template| Template {
            id: template.id.into(),
            title: template.title.clone(),
            description: template.description.clone(),
        });
        Ok(Response::new(ListTemplatesResponse { templates: templates.collect() }))
    }

    async fn export_template(
        &self,
        request: Request<ExportTemplateRequest>,
    ) -> Reply<ExportTemplateResponse> {
        // A service may ask for a template in nobody's name.
        let (user, request) = (call::user(&request).ok(), request.into_inner());
        let format = input::export_format(&request.format)?;
        let theme = input::theme(&request.theme)?;
        let file =
            self.rooms.export_template(user.as_ref(), &request.template_id, format, theme).await?;
        Ok(Response::new(ExportTemplateResponse { file: Some(file) }))
    }

    async fn review_room(&self, request: Request<ReviewRoomRequest>) -> Reply<ReviewRoomResponse> {
        let (caller, request) = caller(request, |request| &request.room_id)?;
        input::part("without", &request.without)?;
        let review = self.rooms.review(&caller, request.version, request.without).await?;
        Ok(Response::new(ReviewRoomResponse { review: Some(review) }))
    }

    async fn accept_finding(
        &self,
        request: Request<AcceptFindingRequest>,
    ) -> Reply<AcceptFindingResponse> {
        let (caller, request) = caller(request, |request| &request.room_id)?;
        let caller = caller.with_client(&request.client_id)?;
        input::acceptance(&request)?;
        let write = Write {
            idempotency: idempotency(&request.request_id, &request)?,
            source: Source::Acceptance(Arc::new(request)),
            expected_version: None,
        };
        let (change, _) = self.rooms.write(&caller, write).await?;
        Ok(Response::new(AcceptFindingResponse { change: Some(change) }))
    }

    async fn create_comment(
        &self,
        request: Request<CreateCommentRequest>,
    ) -> Reply<CreateCommentResponse> {
        let (caller, request) = caller(request, |request| &request.room_id)?;
        input::comment_text(&request.text)?;
        input::id("on", &request.on)?;
        input::id("replyTo", &request.reply_to)?;
        let comment = self.rooms.add_comment(&caller, request).await?;
        Ok(Response::new(CreateCommentResponse { comment: Some(comment) }))
    }

    async fn list_comments(
        &self,
        request: Request<ListCommentsRequest>,
    ) -> Reply<ListCommentsResponse> {
        let (caller, request) = caller(request, |request| &request.room_id)?;
        input::id("on", &request.on)?;
        Ok(Response::new(self.rooms.comments(&caller, &request).await?))
    }

    async fn update_comment(
        &self,
        request: Request<UpdateCommentRequest>,
    ) -> Reply<UpdateCommentResponse> {
        let (caller, request) = caller(request, |request| &request.room_id)?;
        input::id("commentId", &request.comment_id)?;
        request.text.as_deref().map_or(Ok(()), input::comment_text)?;
        let comment = self.rooms.update_comment(&caller, request).await?;
        Ok(Response::new(UpdateCommentResponse { comment: Some(comment) }))
    }

    async fn delete_comment(
        &self,
        request: Request<DeleteCommentRequest>,
    ) -> Reply<DeleteCommentResponse> {
        let (caller, request) = caller(request, |request| &request.room_id)?;
        input::id("commentId", &request.comment_id)?;
        self.rooms.delete_comment(&caller, &request.comment_id).await?;
        Ok(Response::new(DeleteCommentResponse {}))
    }

    async fn list_members(
        &self,
        request: Request<ListMembersRequest>,
    ) -> Reply<ListMembersResponse> {
        let (caller, request) = caller(request, |request| &request.room_id)?;
        let after = input::member_token(&request.page_token)?;
        let size = PageSize::new(request.page_size);
        Ok(Response::new(self.rooms.members(&caller, size, after).await?))
    }

    async fn set_member(&self, request: Request<SetMemberRequest>) -> Reply<SetMemberResponse> {
        let (caller, request) = caller(request, |request| &request.room_id)?;
        let (user, role) = (input::member(&request.user)?, input::granted_role(request.role())?);
        let member = Member { user: user.to_string(), role: role.into(), invited: false };
        let member = self.rooms.set_member(&caller, member).await?;
        Ok(Response::new(SetMemberResponse { member: Some(member) }))
    }

    async fn invite_member(
        &self,
        request: Request<InviteMemberRequest>,
    ) -> Reply<InviteMemberResponse> {
        let (caller, request) = caller(request, |request| &request.room_id)?;
        let (person, role) =
            (people::invitee(&request.person)?, input::granted_role(request.role())?);
        let member = self.rooms.invite(&caller, &self.people, person, role).await?;
        Ok(Response::new(InviteMemberResponse { member: Some(member) }))
    }

    async fn remove_member(
        &self,
        request: Request<RemoveMemberRequest>,
    ) -> Reply<RemoveMemberResponse> {
        let (caller, request) = caller(request, |request| &request.room_id)?;
        self.rooms.remove_member(&caller, &input::member(&request.user)?).await?;
        Ok(Response::new(RemoveMemberResponse {}))
    }

    async fn update_presence(
        &self,
        request: Request<UpdatePresenceRequest>,
    ) -> Reply<UpdatePresenceResponse> {
        let (caller, request) = caller(request, |request| &request.room_id)?;
        let presence = input::presence(&caller.user, request)?;
        self.rooms.access(&caller, MemberRole::Viewer).await?;
        self.feeds.share(&caller.room_id, presence);
        Ok(Response::new(UpdatePresenceResponse {}))
    }

    async fn list_people(&self, request: Request<ListPeopleRequest>) -> Reply<ListPeopleResponse> {
        let (user, request) = (call::user(&request)?, request.into_inner());
        people::check_search(&request)?;
        Ok(Response::new(ListPeopleResponse { people: self.people.list(&user, &request).await? }))
    }

    async fn record_person(
        &self,
        request: Request<RecordPersonRequest>,
    ) -> Reply<RecordPersonResponse> {
        call::require_service(&request)?;
        let person = people::person(request.into_inner().person.unwrap_or_default())?;
        self.people.record(&person).await?;
        Ok(Response::new(RecordPersonResponse {}))
    }
}
