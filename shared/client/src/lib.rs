//! A client of Charrette's HTTP API.
//!
//! Answers may come from a later release: fields and enum values that this one lacks are dropped.
//! A method that says that it retries tries again every second, 30 times, while the server is
//! unreachable or restarting.

mod activity;
mod alternatives;
mod client;
mod comments;
mod error;
mod events;
mod find;
mod history;
mod links;
mod people;
mod review;
mod rooms;
mod sessions;
mod stages;
#[cfg(test)]
mod tests;
mod transport;
mod views;

pub use client::Client;
pub use comments::Thread;
pub use error::{Error, Refusal, Result};
pub use events::{Events, RoomEvent, SessionEvent};
pub use find::room_id_in;
pub use links::room_link;
pub use people::People;
pub use reqwest::Url;
pub use stages::stage_label;
pub use transport::Transport;
