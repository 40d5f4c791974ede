//! Granting and taking away access.

use charrette_auth::User;
use charrette_proto::canvas::v1::{ListMembersResponse, MemberRole};
use charrette_runtime::page::PageSize;

use super::{Rooms, Visit};
use crate::error::{Error, Result};

impl Rooms {
    pub async fn members(
        &self,
        visit: &Visit,
        size: PageSize,
        after: &str,
    ) -> Result<ListMembersResponse> {
        self.access(visit, MemberRole::Viewer).await?;
        let mut members = self.store.members(&visit.room_id, after, size.limit()).await?;
        let next_page_token = size.cut(&mut members, |member| member.user.clone());
        Ok(ListMembersResponse { members, next_page_token })
    }

    pub async fn set_member(&self, visit: &Visit, member: &User, role: MemberRole) -> Result<()> {
        self.access(visit, MemberRole::Owner).await?;
        if *member == visit.user {
            return Err(Error::OwnerIsFixed);
        }
        self.store.set_member(&visit.room_id, member, role).await?;
        self.feeds.announce(&visit.room_id);
        Ok(())
    }

    /// The owner may remove anyone else, and anyone else may leave.
    pub async fn remove_member(&self, visit: &Visit, member: &User) -> Result<()> {
        let leaving = *member == visit.user;
        let needed = if leaving { MemberRole::Viewer } else { MemberRole::Owner };
        if self.access(visit, needed).await?.role == MemberRole::Owner && leaving {
            return Err(Error::OwnerIsFixed);
        }
        self.store.remove_member(&visit.room_id, member).await?;
        self.feeds.announce(&visit.room_id);
        Ok(())
    }
}
