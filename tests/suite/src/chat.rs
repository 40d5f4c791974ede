//! One session, driven over HTTP.

use serde_json::{Value, json};

use crate::{Api, Response, eventually, text};

/// A session and its room. The four inputs wait for their turn and return it.
#[derive(Clone, Debug)]
pub struct Chat {
    /// The session's user.
    pub api: Api,
    /// The room's id.
    pub room_id: String,
    /// The session's id.
    pub session_id: String,
}

impl Chat {
    /// A path under the session, such as `/turns`.
    pub fn path(&self, rest: &str) -> String {
        format!("/v1/sessions/{}{rest}", self.session_id)
    }

    /// A path under the room, such as `/changes`.
    pub fn room_path(&self, rest: &str) -> String {
        format!("/v1/rooms/{}{rest}", self.room_id)
    }

    /// Sends a typed message.
    pub async fn say(&self, text: &str) -> Value {
        self.turn(json!({"message": {"text": text}})).await.expect(200)
    }

    /// Answers questions, given as `(id, answer)`.
    pub async fn answer(&self, answers: &[(&str, &str)]) -> Value {
        let pair = |(id, answer): &(&str, &str)| json!({"questionId": id, "answer": answer});
        let answers: Vec<_> = answers.iter().map(pair).collect();
        self.turn(json!({"answers": {"answers": answers}})).await.expect(200)
    }

    /// Skips the questions.
    pub async fn skip(&self) -> Value {
        self.turn(json!({"skip": {}})).await.expect(200)
    }

    /// Draws the plan.
    pub async fn generate(&self) -> Value {
        self.turn(json!({"generate": {}})).await.expect(200)
    }

    /// Posts any input, which may be refused, and waits for its turn.
    pub async fn turn(&self, input: Value) -> Response {
        self.api.post(&self.path("/turns?wait=true"), input).await
    }

    /// Sends a typed message without waiting, and returns the turn's id.
    pub async fn begin(&self, message: &str) -> String {
        let input = json!({"message": {"text": message}});
        text(&self.api.post(&self.path("/turns"), input).await.expect(202)["id"]).into()
    }

    /// Polls a turn until it has settled.
    pub async fn settled(&self, turn_id: &str) -> Value {
        eventually("a turn to settle", || async {
            let turn = self.api.get(&self.path(&format!("/turns/{turn_id}"))).await;
            (turn.status == 200 && turn.body["status"] != "TURN_STATUS_RUNNING")
                .then_some(turn.body)
        })
        .await
    }

    /// The session as it is now.
    pub async fn session(&self) -> Value {
        self.api.get(&self.path("")).await.expect(200)
    }

    /// The room as it is now.
    pub async fn room(&self) -> Value {
        self.api.get(&self.room_path("")).await.expect(200)
    }

    /// Changes the room by hand, and returns the change.
    pub async fn change_room(&self, ops: Value) -> Value {
        self.api.post(&self.room_path("/changes"), json!({"ops": ops})).await.expect(200)
    }
}
