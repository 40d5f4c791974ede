//! No request takes more than 200 MiB and ten times its size, whether it is accepted or refused.
//!
//! Requests are made of many tiny parts: far more than a limit allows, and just as many.

#![cfg(target_os = "linux")]

mod files;
mod requests;
mod rooms;

use std::fs;

use charrette_suite::{Response, Setup, Suite};
use reqwest::RequestBuilder;
use rustix::process::{Pid, Resource, Rlimit, prlimit};

const MIB: usize = 1 << 20;
const SEED: u64 = 14;
/// Ends a server that is far past its allowance, before it takes the machine with it.
const HARD_CAP: u64 = 3 << 30;

/// `charrette up`, so that a request's allowance covers all the services that it passes through.
struct Meter {
    suite: Suite,
    idle: usize,
}

impl Meter {
    async fn start() -> Self {
        let suite = Setup::new().up().await;
        Self { idle: memory(&suite, "VmRSS"), suite }
    }

    async fn send(&mut self, what: &str, request: RequestBuilder, body: Vec<u8>) -> Response {
        // The allocator holds on to some of what earlier requests freed.
        if memory(&self.suite, "VmRSS") > self.idle + 40 * MIB {
            self.suite.restart().await;
        }
        let process = self.suite.process.id();
        let cap = Rlimit { current: Some(HARD_CAP), maximum: Some(HARD_CAP) };
        prlimit(Pid::from_raw(process as i32), Resource::Data, cap).unwrap();
        // This resets the peak.
        fs::write(format!("/proc/{process}/clear_refs"), "5").unwrap();

        let (size, before) = (body.len(), memory(&self.suite, "VmRSS"));
        let response = Response::of(request.body(body)).await;
        let taken = memory(&self.suite, "VmHWM").saturating_sub(before);
        let figures = format!("{what}: {} KiB took {} MiB", size >> 10, taken / MIB);
        println!("{figures}, and got {} {}", response.status, response.body["error"]["message"]);
        assert!(taken <= 200 * MIB + 10 * size, "{figures}");
        response
    }
}

fn memory(suite: &Suite, figure: &str) -> usize {
    let status = fs::read_to_string(format!("/proc/{}/status", suite.process.id())).unwrap();
    let line = status.lines().find(|line| line.starts_with(figure)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<usize>().unwrap() << 10
}

/// `count` parts with `separator` between them. A `#` in `part` becomes its number.
fn many(part: &str, separator: &str, count: usize) -> String {
    let numbered = |number: usize| part.replace('#', &format!("{number:x}"));
    (0..count).map(numbered).collect::<Vec<_>>().join(separator)
}

/// A JSON list of about `count` parts, in lists that are each short enough to be allowed.
fn nested(part: &str, count: usize) -> String {
    format!("[{}]", many(&format!("[{}]", many(part, ",", 1_025)), ",", count / 1_025))
}
