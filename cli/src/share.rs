//! `charrette share`: list a room's members, and add or remove some.

use anyhow::{Context, bail};
use charrette_client::Client;
use charrette_diagram::quote;
use charrette_proto::canvas::v1::{InviteMemberRequest, Member, MemberRole, SetMemberRequest};
use clap::builder::BoolishValueParser;
use console::{Alignment, Term};
use serde::Serialize;
use serde_json::json;

use crate::{
    server::{Server, ServerArgs},
    terminal::{self, lines::columns, one_line, table::Table},
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The room's id, link or title
    room: String,

    /// Whom to add: email addresses, or the names of people who have signed in
    people: Vec<String>,

    /// Let them view and comment, but not edit
    #[arg(long, env = "CHARRETTE_SHARE_VIEWER", value_parser = BoolishValueParser::new())]
    viewer: bool,

    /// Take them as exact user ids, of people who need not have signed in
    #[arg(long, env = "CHARRETTE_SHARE_IDS", value_parser = BoolishValueParser::new())]
    ids: bool,

    /// Take their access away
    #[arg(long, env = "CHARRETTE_SHARE_REMOVE", value_parser = BoolishValueParser::new())]
    #[arg(requires = "people", conflicts_with = "viewer")]
    remove: bool,

    /// Print the members as JSON
    #[arg(long, env = "CHARRETTE_JSON", value_parser = BoolishValueParser::new())]
    json: bool,

    #[command(flatten, next_help_heading = "Server")]
    server: ServerArgs,
}

#[derive(Serialize)]
struct Listed {
    #[serde(flatten)]
    member: Member,
    name: String,
    email: String,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    args.server.run(async |server: &Server| {
        let client = server.client()?;
        let room_id = client.find_room(&args.room).await?;
        let info = client.info().await?;
        if !info.sign_in {
            bail!("sign-in is off, so everyone who reaches the server has every room");
        }
        for (done, person) in args.people.iter().enumerate() {
            let changed = change(args, &client, &room_id, person).await;
            let user = changed.with_context(|| match done {
                0 => "nothing was changed".to_owned(),
                _ => format!("only those before {} were changed", quote(person)),
            })?;
            if args.remove && user == info.user {
                eprintln!("You have left the room.");
                return if args.json { terminal::json(&json!({"members": []})) } else { Ok(()) };
            }
        }
        let members = members(&client, &room_id).await?;
        if args.json {
            return terminal::json(&json!({"members": members}));
        }
        terminal::say(&table(&members).lines(columns(&Term::stdout())).join("\n"));
        if !args.remove && !args.people.is_empty() {
            eprintln!("No email is sent. Give them the link: {}", server.link(&room_id));
        }
        Ok(())
    })
}

/// Returns the id of the member that it changed.
async fn change(
    args: &Args,
    client: &Client,
    room_id: &str,
    person: &str,
) -> anyhow::Result<String> {
    let role = if args.viewer { MemberRole::Viewer } else { MemberRole::Editor }.into();
    let (room_id, person) = (room_id.to_owned(), person.to_owned());
    Ok(if args.remove {
        let user = member_called(&members(client, &room_id).await?, &person)?;
        client.remove_member(&room_id, &user).await?;
        user
    } else if args.ids {
        client.set_member(&SetMemberRequest { room_id, user: person, role }).await?.user
    } else {
        client.invite_member(&InviteMemberRequest { room_id, person, role }).await?.user
    })
}

async fn members(client: &Client, room_id: &str) -> anyhow::Result<Vec<Listed>> {
    let members = client.members(room_id).await?;
    let people = client.people(members.iter().map(|it| it.user.as_str()).collect()).await?;
    let listed = members.into_iter().map(|member| {
        let person = people.get(&member.user).cloned().unwrap_or_default();
        let email = if member.invited { member.user.clone() } else { person.email };
        Listed { member, name: person.name, email }
    });
    Ok(listed.collect())
}

/// The id of the one member who has this id, address or name.
fn member_called(members: &[Listed], person: &str) -> anyhow::Result<String> {
    let wanted = person.trim().to_lowercase();
    let is_called = |it: &&Listed| {
        it.member.user == person
            || !wanted.is_empty() && [&it.email, &it.name.to_lowercase()].contains(&&wanted)
    };
    match members.iter().filter(is_called).collect::<Vec<_>>()[..] {
        [only] => Ok(only.member.user.clone()),
        [] => bail!("no member is called {}", quote(person)),
        _ => bail!("several members are called {}; give an address or an id", quote(person)),
    }
}

fn table(members: &[Listed]) -> Table {
    let header = ["Role", "Name", "Email"].map(String::from).into();
    let rows = members.iter().map(|Listed { member, name, email }| {
        let role = match member.role() {
            MemberRole::Owner => "owner",
            MemberRole::Editor => "editor",
            MemberRole::Viewer | MemberRole::Unspecified => "viewer",
        };
        let name = match name.as_str() {
            _ if member.invited => "(invited)",
            "" => &member.user,
            name => name,
        };
        vec![role.to_owned(), one_line(name), one_line(email)]
    });
    Table { alignments: vec![Alignment::Left; 3], rows: [header].into_iter().chain(rows).collect() }
}
