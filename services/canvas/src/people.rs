//! The directory of those who have signed in.

use charrette_auth::{User, email_address};
use charrette_diagram::quote;
use charrette_proto::canvas::v1::{ListPeopleRequest, Member, MemberRole, Person};
use charrette_proto::time::now_millis;
use itertools::Itertools;

use crate::error::{Error, Result};
use crate::store::{Sought, Store};
use crate::watch::Feeds;

pub const MAX_IDS: usize = 200;
const MAX_MATCHES: i64 = 20;

pub struct People {
    pub store: Store,
    pub feeds: Feeds,
    /// Users see only those who share a room with them.
    pub is_private: bool,
}

impl People {
    pub async fn list(&self, user: &User, request: &ListPeopleRequest) -> Result<Vec<Person>> {
        let part = request.query.trim().to_lowercase();
        let (sought, limit) = match request.users.as_slice() {
            [] => (Sought::Part(&part), MAX_MATCHES),
            ids => (Sought::Ids(ids), MAX_IDS as i64),
        };
        self.store.people(sought, self.is_private.then_some(user), limit).await
    }

    pub async fn record(&self, person: &Person) -> Result<()> {
        self.store.record_person(person, now_millis()).await?;
        self.let_in(person).await
    }

    /// The member that `user` means by an address, a whole name or an id.
    pub async fn find(&self, user: &User, text: &str, role: MemberRole) -> Result<Member> {
        let member = |user, invited| Member { user, role: role.into(), invited };
        if let Some(email) = email_address(text) {
            return Ok(match self.holder_of(&email).await? {
                Some(holder) => member(holder.user, false),
                None => member(email, true),
            });
        }
        let (known_to, name) = (self.is_private.then_some(user), text.to_lowercase());
        let mut found = self.store.people(Sought::Ids(&[text.into()]), known_to, 1).await?;
        if found.is_empty() {
            found = self.store.people(Sought::Name(&name), known_to, MAX_MATCHES).await?;
        }
        match found.as_slice() {
            [] => Err(Error::PersonNotFound(text.into())),
            [person] => Ok(member(person.user.clone(), false)),
            several => {
                let handle =
                    |it: &Person| quote(if it.email.is_empty() { &it.user } else { &it.email });
                let choices = several.iter().map(handle).join(" or ");
                Err(Error::AmbiguousPerson { name: text.into(), choices })
            }
        }
    }

    /// Call it once an invitation is stored: its holder may have signed in since `find` looked.
    pub async fn let_in_holder(&self, email: &str) -> Result<Option<Person>> {
        let Some(holder) = self.holder_of(email).await? else { return Ok(None) };
        self.let_in(&holder).await?;
        Ok(Some(holder))
    }

    async fn holder_of(&self, email: &str) -> Result<Option<Person>> {
        Ok(self.store.people(Sought::Email(email), None, 1).await?.pop())
    }

    async fn let_in(&self, person: &Person) -> Result<()> {
        if !person.email.is_empty() {
            let rooms = self.store.accept_invitations(person).await?;
            rooms.iter().for_each(|room_id| self.feeds.announce(room_id));
        }
        Ok(())
    }
}
