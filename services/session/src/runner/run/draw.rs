//! Writes an approved plan to its room, exactly once.

use std::time::Duration;

use charrette_proto::{
    Reason,
    canvas::v1::{ApplyPlanRequest, ApplyPlanResponse},
    design::v1::Stage,
};
use charrette_runtime::status;
use tokio::time::Instant;
use tonic::Status;

use super::{LeaseLost, Run};
use crate::{
    rules::{
        self, Settlement,
        reply::{self, Failure},
    },
    runner::retry,
    store::TurnState,
};

/// How long a commit whose connection broke is given to land, before its receipt is looked for.
const COMMIT_GRACE: Duration = Duration::from_secs(2);

impl Run {
    #[tracing::instrument(level = "debug", name = "write", skip_all, fields(
        charrette.room.id = self.session.room_id,
        charrette.session.id = self.session.id,
        charrette.turn.id = self.turn.id,
    ))]
    pub(super) async fn draw(&mut self) -> Result<Settlement, LeaseLost> {
        let Some(plan) = self.session.conversation.undrawn_plan.clone() else {
            tracing::error!("the agent approved a plan that does not exist");
            return Ok(reply::failure(Failure::Unexpected).into());
        };
        if self.turn.state == TurnState::Running {
            if rules::needs_edits(&plan) && !self.allows_edits_now().await? {
                return Ok(reply::edits_not_allowed().into());
            }
            // From this write on, a cancel is refused and the deadline alone does not end the turn.
            self.turn.state = TurnState::Drawing;
            self.save().await?;
        }
        self.runner.events.stage(&self.turn, Stage::Drawing);

        let request = ApplyPlanRequest {
            room_id: self.session.room_id.clone(),
            plan: Some(plan.clone()),
            brief: Some(self.session.conversation.brief.clone().unwrap_or_default()),
            expected_version: self.turn.progress.expected_version,
            dry_run: false,
            client_id: self.turn.progress.client_id.clone(),
        };
        // The canvas applies a plan id at most once, so the call is safe to repeat. It has to be
        // repeated: after a broken call, only the canvas knows whether the plan was drawn.
        Ok(match retry::canvas(|| self.try_to_draw(&request)).await {
            Ok(Some(receipt)) => rules::drawn(&self.session.conversation, &plan, receipt),
            Ok(None) => reply::failure(Failure::NotStored).into(),
            Err(refusal) => reply::failure(self.failure_of(&refusal).await).into(),
        })
    }

    /// `None` if storage still fails after the turn's deadline, and the plan is not in the room.
    async fn try_to_draw(
        &self,
        request: &ApplyPlanRequest,
    ) -> tonic::Result<Option<ApplyPlanResponse>> {
        let (rooms, user) = (&self.runner.rooms, &self.session.user);
        match rooms.apply_plan(user, request.clone()).await {
            Err(failure)
                if status::known_reason(&failure) == Some(Reason::StorageUnavailable)
                    && Instant::now() >= self.deadline =>
            {
                retry::wait(COMMIT_GRACE, "canvas").await;
                rooms.plan_receipt(user, request.clone()).await
            }
            outcome => outcome.map(Some),
        }
    }

    async fn allows_edits_now(&self) -> Result<bool, LeaseLost> {
        let session = retry::storage(|| self.runner.store.session(&self.session.id)).await?;
        Ok(session.ok_or(LeaseLost)?.allow_edits)
    }

    pub(super) async fn failure_of(&self, refusal: &Status) -> Failure {
        match status::known_reason(refusal) {
            Some(Reason::RoomNotFound) => self.why_room_is_not_found().await,
            Some(Reason::Forbidden) => Failure::Forbidden,
            Some(Reason::RoomFull) => Failure::RoomFull,
            Some(Reason::StaleVersion) => Failure::RoomChanged,
            _ => {
                tracing::error!(cause = %refusal, "the canvas refused a call");
                Failure::Unexpected
            }
        }
    }

    /// The canvas answers `NOT_FOUND` both for a deleted room and to a member who was removed.
    pub(super) async fn why_room_is_not_found(&self) -> Failure {
        match self.runner.rooms.missing(vec![self.session.room_id.clone()]).await {
            Ok(missing) if missing.room_ids.is_empty() => Failure::Forbidden,
            Ok(_) | Err(_) => Failure::RoomGone,
        }
    }
}
