//! One caller's place in a room's comments.

use std::vec;

use charrette_proto::canvas::v1::Comment;

use crate::error::Result;
use crate::store::Store;

pub struct CommentCursor {
    /// The revision up to which comments have been read.
    read: i64,
    /// The room's revision when the watch began, which the feed may not have reached.
    joined_at: i64,
    batch: vec::IntoIter<Comment>,
}

impl CommentCursor {
    pub fn new(after: i64, joined_at: i64) -> Self {
        Self { read: after, joined_at, batch: Default::default() }
    }

    /// The next comment up to the revision `latest`. One that was written twice comes only once.
    pub async fn next(
        &mut self,
        store: &Store,
        room_id: &str,
        latest: i64,
    ) -> Result<Option<Comment>> {
        let latest = latest.max(self.joined_at);
        if self.batch.len() == 0 {
            // An iterator that has ended still holds its buffer.
            self.batch = Default::default();
            if self.read < latest {
                let batch = store.revised_comments(room_id, self.read, latest).await?;
                self.read = batch.last().map_or(latest, |last| last.revision);
                self.batch = batch.into_iter();
            }
        }
        Ok(self.batch.next())
    }
}
