//! A room's members, and what people are called.

use std::collections::{BTreeSet, HashMap};

use charrette_proto::{
    Reason,
    canvas::v1::{
        InviteMemberRequest, ListMembersResponse, ListPeopleResponse, Member, Person,
        SetMemberRequest,
    },
};
use reqwest::Method;

use crate::{
    client::{Client, PAGE_SIZE},
    error::Result,
};

/// Ids go in the query, which proxies keep short.
const IDS_PER_REQUEST: usize = 25;

/// Some people, by their ids.
#[derive(Clone, Debug, Default)]
pub struct People(HashMap<String, Person>);

impl People {
    pub fn get(&self, user: &str) -> Option<&Person> {
        self.0.get(user)
    }

    /// The user's name, or else their address, or else their id.
    pub fn name<'a>(&'a self, user: &'a str) -> &'a str {
        let mut known = self.get(user).into_iter().flat_map(|person| [&person.name, &person.email]);
        known.find(|text| !text.is_empty()).map_or(user, String::as_str)
    }
}

impl Client {
    /// Those of `users` who have signed in. Retries.
    pub async fn people(&self, users: BTreeSet<&str>) -> Result<People> {
        let users: Vec<_> = users.into_iter().filter(|user| !user.is_empty()).collect();
        let mut people = HashMap::new();
        for some in users.chunks(IDS_PER_REQUEST) {
            let list =
                some.iter().fold(self.get(&["people"]), |list, user| list.query("users", user));
            let found: ListPeopleResponse = match list.retrying().message().await {
                // A server of an earlier release knows only ids.
                Err(error) if error.is_for(Reason::NoSuchRoute) => break,
                found => found?,
            };
            people.extend(found.people.into_iter().map(|person| (person.user.clone(), person)));
        }
        Ok(People(people))
    }

    /// A room's members from every page. Retries.
    pub async fn members(&self, room_id: &str) -> Result<Vec<Member>> {
        let (mut members, mut token) = (Vec::new(), String::new());
        loop {
            let list = self.get(&["rooms", room_id, "members"]).query("pageSize", PAGE_SIZE);
            let page: ListMembersResponse =
                list.query("pageToken", &token).retrying().message().await?;
            members.extend(page.members);
            token = page.next_page_token;
            if token.is_empty() {
                return Ok(members);
            }
        }
    }

    /// Retries.
    pub async fn invite_member(&self, request: &InviteMemberRequest) -> Result<Member> {
        let invite = self.post(&["rooms", &request.room_id, "invitations"]);
        invite.body(request)?.retrying().message().await
    }

    /// Retries.
    pub async fn set_member(&self, request: &SetMemberRequest) -> Result<Member> {
        let path = ["rooms", &request.room_id, "members", &request.user];
        self.request(Method::PUT, &path).body(request)?.retrying().message().await
    }

    pub async fn remove_member(&self, room_id: &str, user: &str) -> Result<()> {
        self.request(Method::DELETE, &["rooms", room_id, "members", user]).send().await.map(drop)
    }
}
