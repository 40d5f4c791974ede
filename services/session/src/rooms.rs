//! What this service asks of the canvas.

use charrette_auth::User;
use charrette_proto::Reason;
use charrette_proto::canvas::v1::{
    ApplyPlanRequest, ApplyPlanResponse, CheckStorageRequest, CopyWithPlanRequest,
    FindMissingRoomsRequest, FindMissingRoomsResponse, GetAccessRequest, GetAccessResponse,
    GetRoomRequest, Room,
};
use charrette_runtime::{CanvasClient, call::as_user, status};
use tonic::Code;

#[derive(Clone, Debug)]
pub struct Rooms {
    canvas: CanvasClient,
}

impl Rooms {
    pub fn new(canvas: CanvasClient) -> Self {
        Self { canvas }
    }

    /// `NOT_FOUND` if the room is gone or the user is not a member.
    pub async fn access(&self, user: &User, room_id: &str) -> tonic::Result<GetAccessResponse> {
        let request = as_user(user, GetAccessRequest { room_id: room_id.into() });
        Ok(self.canvas.clone().get_access(request).await.map_err(status::relay)?.into_inner())
    }

    pub async fn room(&self, user: &User, room_id: &str) -> tonic::Result<Room> {
        let request = as_user(user, GetRoomRequest { room_id: room_id.into(), version: None });
        let response = self.canvas.clone().get_room(request).await.map_err(status::relay)?;
        Ok(response.into_inner().room.unwrap_or_default())
    }

    pub async fn apply_plan(
        &self,
        user: &User,
        request: ApplyPlanRequest,
    ) -> tonic::Result<ApplyPlanResponse> {
        let response = self.canvas.clone().apply_plan(as_user(user, request)).await;
        Ok(response.map_err(status::relay)?.into_inner())
    }

    /// `None` if the request has no plan, and has not made a copy before.
    pub async fn copy_with_plan(
        &self,
        user: &User,
        request: CopyWithPlanRequest,
    ) -> tonic::Result<Option<Room>> {
        let response = self.canvas.clone().copy_with_plan(as_user(user, request)).await;
        Ok(response.map_err(status::relay)?.into_inner().room)
    }

    /// The plan's receipt if it has been drawn. It writes nothing: the canvas looks for a receipt
    /// first, and then refuses a version that no room has.
    pub async fn plan_receipt(
        &self,
        user: &User,
        request: ApplyPlanRequest,
    ) -> tonic::Result<Option<ApplyPlanResponse>> {
        let request = ApplyPlanRequest { expected_version: Some(i64::MAX), ..request };
        match self.apply_plan(user, request).await {
            Err(refusal) if status::known_reason(&refusal) == Some(Reason::StaleVersion) => {
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }

    /// Those of `room_ids` that do not exist for anyone, and those of them that were deleted.
    pub async fn missing(&self, room_ids: Vec<String>) -> tonic::Result<FindMissingRoomsResponse> {
        let request = FindMissingRoomsRequest { room_ids };
        let response = self.canvas.clone().find_missing_rooms(request).await;
        Ok(response.map_err(status::relay)?.into_inner())
    }

    /// What is wrong with the canvas's database, if anything.
    pub async fn storage_fault(&self) -> tonic::Result<Option<String>> {
        match self.canvas.clone().check_storage(CheckStorageRequest {}).await {
            Ok(response) => Ok(response.into_inner().fault),
            // Version 0.1.0 has no such check.
            Err(refusal) if refusal.code() == Code::Unimplemented => Ok(None),
            Err(refusal) => Err(status::relay(refusal)),
        }
    }
}
