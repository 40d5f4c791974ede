//! A request waits while mail is sent, media is converted or a report is made.
//!
//! It leaves alone calls from workers and jobs, calls that only hand work over, one-time codes,
//! which the user is waiting for, and a client that asks for the slow work itself.
//!
//! Source: AWS Well-Architected, REL04-BP02.

use charrette_proto::design::v1::Severity;
use charrette_proto::diagram::v1::Kind;
use itertools::Itertools;

use super::{Flaw, Rule};
use crate::design::{Design, Link, Part, is_scanned};
use crate::wording::{list, verb};
use crate::words::{Vocabulary, Words, any_of, vocabulary};

pub const RULE: Rule = Rule {
    id: "slow-work-inline",
    title: "Slow work inside a request",
    severity: Severity::Warning,
    check,
};

static MESSAGES: Vocabulary = vocabulary!(
    "email*, e mail, mail, mailer, smtp, sendgrid, ses, mailgun, postmark, sms, twilio, push, \
     fcm, cloud messaging, apns"
);
static PROCESSING: Vocabulary = vocabulary!(
    "transcod*, ffmpeg, mediaconvert, video encod*, video process*, thumbnail*, pdf generat*, \
     pdf render*, report generat*, ocr, virus scan*"
);
static HANDS_OVER: Vocabulary = vocabulary!(
    "enqueue*, queue*, schedul*, submit*, start*, trigger*, background, otp, magic, one time, \
     code, codes, verif*, status, preference*, subscri*, regist*, read*, fetch*, list*"
);

fn check(design: &Design<'_>) -> Vec<Flaw> {
    design.parts.iter().filter(|it| does_work(it)).filter_map(|slow| flaw(design, slow)).collect()
}

fn does_work(part: &Part<'_>) -> bool {
    part.is_compute() || matches!(part.kind, Kind::External | Kind::Model | Kind::Unspecified)
}

/// Whether a link's label asks for such work, as "sends the receipt by email" does.
fn asks_for_slow_work(link: &Link<'_>) -> bool {
    let sends_mail =
        link.label.has(any_of!("send, sends")) && link.label.has(any_of!("email*, mail, sms"));
    sends_mail || link.label.has(&PROCESSING)
}

/// Whether a part's name says that it does such work.
pub fn is_slow(part: &Part<'_>) -> bool {
    let says_so = |name: &Words| name.has(&MESSAGES) || name.has(&PROCESSING);
    does_work(part)
        && says_so(&part.name)
        && says_so(&part.short_name())
        && !part.name.has(any_of!("queue*, validat*, template*, parser, inbox"))
}

fn flaw(design: &Design<'_>, slow: &Part<'_>) -> Option<Flaw> {
    let is_named_slow = is_slow(slow);
    let is_inline = |link: &&Link<'_>| {
        let caller = design.source(link);
        // Where a mail service calls its provider, the call to that service is the finding.
        matches!(caller.kind, Kind::Service | Kind::Function)
            && (is_named_slow || (caller.is_typed() && asks_for_slow_work(link)))
            && design.only_answers_requests(caller)
            && link.is_directed()
            && !is_scanned(&link.edge.origin)
            && !is_slow(caller)
            && (design.says_who_waits(caller) || !caller.name.has(any_of!("notif*")))
            && !link.label.has(&HANDS_OVER)
    };
    let callers = design.calls_to(slow).filter(is_inline).map(|link| design.source(link));
    let callers: Vec<_> = callers.unique().collect();
    if callers.is_empty() {
        return None;
    }
    let names = list(&callers);
    let message = format!(
        "{names} {} for {slow} while answering a request. That work is slow and often fails, so \
         it delays the answer or takes the request down with it.",
        verb(callers.len(), "waits", "wait")
    );
    let fix = format!(
        "Put a queue between {names} and {slow}, with a worker that retries. If nobody waits, \
         mark the link async."
    );
    Some(Flaw::new(callers.into_iter().chain([slow]), message, fix))
}
