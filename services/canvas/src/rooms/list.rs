//! A user's rooms, all of them or by their titles.

use charrette_auth::User;
use charrette_diagram::names::searchable;
use charrette_proto::canvas::v1::{ListRoomsRequest, ListRoomsResponse, RoomInfo};
use charrette_proto::time::millis;
use charrette_runtime::page::PageSize;

use super::Rooms;
use crate::error::Result;
use crate::store::RoomsAfter;

/// The most rooms that one page of a search looks through.
const SEARCHED_PER_PAGE: usize = 2_000;

impl Rooms {
    /// Titles are compared here, since SQLite knows the case of ASCII letters only.
    pub async fn list(
        &self,
        user: &User,
        ListRoomsRequest { external_id, from, query, page_size, .. }: &ListRoomsRequest,
        after: RoomsAfter<'_>,
    ) -> Result<ListRoomsResponse> {
        let (size, query) = (PageSize::new(*page_size), searchable(query));
        let limit = if query.is_empty() { size.limit() } else { SEARCHED_PER_PAGE as i64 };
        let mut rooms = self.store.rooms(user, external_id, from, after, limit).await?;
        let token = |last: &RoomInfo| match after {
            RoomsAfter::Created(_) => last.id.clone(),
            RoomsAfter::Edited(_) => format!("{}_{}", last.updated_at.map_or(0, millis), last.id),
        };
        let rest = rooms.get(SEARCHED_PER_PAGE - 1).map(token);
        if !query.is_empty() {
            rooms.retain(|room| {
                let title = searchable(&room.title);
                query.split(' ').all(|word| title.contains(word))
            });
        }
        let mut next_page_token = size.cut(&mut rooms, token);
        if next_page_token.is_empty() {
            next_page_token = rest.unwrap_or_default();
        }
        Ok(ListRoomsResponse { rooms, next_page_token })
    }
}
