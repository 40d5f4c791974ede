//! A user's rooms, all of them or by their titles.

use charrette_auth::User;
use charrette_proto::canvas::v1::{ListRoomsRequest, ListRoomsResponse};
use charrette_runtime::page::PageSize;

use super::Rooms;
use crate::error::Result;

/// The most rooms that one page of a search looks through.
const SEARCHED_PER_PAGE: usize = 2_000;

impl Rooms {
    /// Titles are compared here, since SQLite knows the case of ASCII letters only.
    pub async fn list(
        &self,
        user: &User,
        ListRoomsRequest { external_id, query, page_size, .. }: &ListRoomsRequest,
        before: Option<&str>,
    ) -> Result<ListRoomsResponse> {
        let (size, query) = (PageSize::new(*page_size), query.trim().to_lowercase());
        let limit = if query.is_empty() { size.limit() } else { SEARCHED_PER_PAGE as i64 };
        let mut rooms = self.store.rooms(user, external_id, before, limit).await?;
        let rest = rooms.get(SEARCHED_PER_PAGE - 1).map(|last| last.id.clone());
        rooms.retain(|room| room.title.to_lowercase().contains(&query));
        let mut next_page_token = size.cut(&mut rooms, |room| room.id.clone());
        if next_page_token.is_empty() {
            next_page_token = rest.unwrap_or_default();
        }
        Ok(ListRoomsResponse { rooms, next_page_token })
    }
}
