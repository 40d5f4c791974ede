//! Writes an approved plan to its room, exactly once.

use charrette_proto::{Reason, canvas::v1::ApplyPlanRequest, design::v1::Stage};
use charrette_runtime::status;
use tonic::Status;

use super::run::{Backoff, LeaseLost, Run, persist};
use crate::{
    rules::{
        self, Settlement,
        reply::{self, Failure},
    },
    store::TurnState,
};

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
            if !plan.edits.is_empty() && !self.allows_edits_now().await? {
                return Ok(reply::edits_not_allowed().into());
            }
            // From this write on, a cancel loses and the deadline no longer applies.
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
        };
        // The canvas keys the write by the plan's id, so only its answer can say what happened.
        let mut backoff = Backoff::default();
        loop {
            match self.runner.rooms.apply_plan(&self.session.user, request.clone()).await {
                Ok(receipt) => return Ok(rules::drawn(&self.session.conversation, &plan, receipt)),
                Err(cause) if status::is_transient(&cause) => backoff.wait("canvas").await,
                Err(refusal) => return Ok(reply::failure(self.explain(&refusal).await).into()),
            }
        }
    }

    async fn allows_edits_now(&self) -> Result<bool, LeaseLost> {
        let session = persist(|| self.runner.store.session(&self.session.id)).await;
        Ok(session.ok_or(LeaseLost)?.allow_edits)
    }

    async fn explain(&self, refusal: &Status) -> Failure {
        match status::known_reason(refusal) {
            Some(Reason::RoomNotFound) => self.why_room_is_hidden().await,
            Some(Reason::Forbidden) => Failure::Forbidden,
            Some(Reason::RoomFull) => Failure::RoomFull,
            Some(Reason::StaleVersion) => Failure::RoomChanged,
            _ => {
                tracing::error!(cause = %refusal, "the canvas refused a plan");
                Failure::Unexpected
            }
        }
    }

    /// To its user, a deleted room and one that they were removed from look the same.
    pub(super) async fn why_room_is_hidden(&self) -> Failure {
        match self.runner.rooms.missing(vec![self.session.room_id.clone()]).await {
            Ok(missing) if missing.is_empty() => Failure::Forbidden,
            Ok(_) | Err(_) => Failure::RoomGone,
        }
    }
}
