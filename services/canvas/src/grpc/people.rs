//! Checking the requests that name people.

use charrette_auth::{MAX_PROFILE_CHARS, email_address};
use charrette_proto::Reason;
use charrette_proto::canvas::v1::{ListPeopleRequest, Person};
use charrette_runtime::input::{named_text, text};
use charrette_runtime::status;

use super::input;
use crate::people::MAX_IDS;

pub fn check_search(ListPeopleRequest { users, query }: &ListPeopleRequest) -> tonic::Result<()> {
    if users.len() > MAX_IDS {
        let message = format!("users is over the limit of {MAX_IDS} ids");
        return Err(status::invalid_field(Reason::InvalidValue, "users", message));
    }
    users.iter().try_for_each(|user| input::member(user).map(drop))?;
    input::query(query)
}

pub fn invitee(person: &str) -> tonic::Result<&str> {
    let person = person.trim();
    if person.is_empty() {
        let message = "give person, a name or an email address";
        return Err(status::invalid_field(Reason::InvalidValue, "person", message));
    }
    named_text("person", "the name", person, MAX_PROFILE_CHARS).map(|()| person)
}

pub fn person(Person { user, name, email }: Person) -> tonic::Result<Person> {
    input::member(&user)?;
    text("name", &name, MAX_PROFILE_CHARS)?;
    Ok(Person { user, name, email: email_address(&email).unwrap_or_default() })
}
