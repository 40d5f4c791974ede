//! Granting and taking away access.

use charrette_auth::User;
use charrette_proto::canvas::v1::{ListMembersResponse, Member, MemberRole};
use charrette_runtime::page::PageSize;

use super::Rooms;
use crate::error::{Error, Result};
use crate::people::People;
use crate::request::Caller;

impl Rooms {
    pub async fn members(
        &self,
        caller: &Caller,
        size: PageSize,
        after: &str,
    ) -> Result<ListMembersResponse> {
        self.access(caller, MemberRole::Viewer).await?;
        let mut members = self.store.members(&caller.room_id, after, size.limit()).await?;
        let next_page_token = size.cut(&mut members, |member| member.user.clone());
        Ok(ListMembersResponse { members, next_page_token })
    }

    pub async fn set_member(&self, caller: &Caller, member: Member) -> Result<Member> {
        self.access(caller, MemberRole::Owner).await?;
        if member.user == caller.user.as_str() {
            return Err(Error::OwnerIsFixed);
        }
        let member = self.store.set_member(&caller.room_id, member).await?;
        self.feeds.announce(&caller.room_id);
        Ok(member)
    }

    pub async fn invite(
        &self,
        caller: &Caller,
        people: &People,
        person: &str,
        role: MemberRole,
    ) -> Result<Member> {
        self.access(caller, MemberRole::Owner).await?;
        let member =
            self.set_member(caller, people.find(&caller.user, person, role).await?).await?;
        if member.invited
            && let Some(holder) = people.let_in_holder(&member.user).await?
        {
            return Ok(Member { user: holder.user, invited: false, ..member });
        }
        Ok(member)
    }

    /// The owner may remove anyone else, and anyone else may leave.
    pub async fn remove_member(&self, caller: &Caller, member: &User) -> Result<()> {
        let leaving = *member == caller.user;
        let needed = if leaving { MemberRole::Viewer } else { MemberRole::Owner };
        if self.access(caller, needed).await?.role == MemberRole::Owner && leaving {
            return Err(Error::OwnerIsFixed);
        }
        self.store.remove_member(&caller.room_id, member).await?;
        self.feeds.announce(&caller.room_id);
        Ok(())
    }
}
