//! One link between two components, with what its label and its ends say about it.

use std::collections::{HashMap, HashSet};

use charrette_diagram::graph::{Graph, is_async};
use charrette_proto::diagram::v1::{Arrow, Edge, Evidence, Kind};

use super::{Part, is_scanned};
use crate::words::{Vocabulary, Words, vocabulary};

/// Labels of solid arrows over which nobody waits.
static NOT_A_CALL: Vocabulary = vocabulary!(
    "async*, webhook*, callback*, call back, calls back, replicat*, event, events, \
     fire and forget, heartbeat*, health*, scrape*, metrics, telemetry, deploy*, redirect*"
);
/// Labels of an arrow that answers the opposite one.
static ANSWER: Vocabulary = vocabulary!(
    "response*, respond*, reply, replies, return*, result*, outcome, ws, websocket*, sse, push*, \
     ack*, ok, 200, confirmation, confirmed, status, success, answer*, token, jwt, data"
);

/// With the words for reading and writing, these start the label of a call.
static CALL_VERBS: Vocabulary = vocabulary!(
    "call*, ask*, request*, invok*, charge*, bill, bills, pay, pays, refund*, confirm*, cancel*, \
     notif*, authori*, post, http*, rest, grpc, rpc, feign"
);
static READS: Vocabulary = vocabulary!(
    "read*, quer*, select*, fetch*, get, gets, load, loads, look*, search*, scan*, list, lists, \
     find*, check, checks, poll*, retriev*, verif*, validat*, report*, export*, extract*, tail*, \
     cdc, watch*, monitor*, pull*, join*"
);
static READ_ONLY: Vocabulary =
    vocabulary!("read only, readonly, ro, r o, no write*, never write*, not write*");
static WRITES: Vocabulary = vocabulary!("write, writes, writing, insert*, upsert*, crud, rw, r w");
/// These are nouns or adjectives too, as in "reads saved records", so they count only as verbs.
static WRITE_VERBS: Vocabulary = vocabulary!(
    "updat*, delet*, save, saves, store, stores, persist*, record*, append*, put*, creat*, \
     modif*, commit*, mark*, set, sets, add, adds, reserv*, claim*"
);

static PUBLISHES: Vocabulary =
    vocabulary!("publish, publishes, pub, produce, produces, enqueue*, emit*");
static PUBLISH_VERBS: Vocabulary = vocabulary!(
    "send*, push*, put*, writ*, append*, submit*, dispatch*, add, adds, queue, queues, schedule, \
     schedules"
);
static CONSUMES: Vocabulary =
    vocabulary!("consume, consumes, subscribe, subscribes, sub, dequeue*, poll*, listen*");
/// On a dashed arrow these may name the message, as in "read receipts".
static CONSUME_VERBS: Vocabulary = vocabulary!(
    "pull*, receiv*, read*, fetch*, pop, pops, take*, claim*, lease*, get*, process*, drain*"
);

#[derive(Debug)]
pub struct Link<'a> {
    pub edge: &'a Edge,
    pub from: usize,
    pub to: usize,
    pub label: Words,
    /// The first word of each clause of the label.
    verbs: Words,
    /// The source waits for the target's answer.
    pub is_call: bool,
}

/// What the source of a link does with the broker that it points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrokerUse {
    Publishes,
    Consumes,
    /// One of the two.
    Either,
    /// Perhaps both.
    Unknown,
}

impl Link<'_> {
    /// A link to a store is a write, unless its label says that it only reads.
    pub fn writes(&self) -> bool {
        self.says_write() || !self.says_read()
    }

    pub fn says_read(&self) -> bool {
        self.label.has(&READS) || self.label.has(&READ_ONLY)
    }

    pub fn says_write(&self) -> bool {
        (self.label.has(&WRITES) || self.verbs.has(&WRITE_VERBS)) && !self.label.has(&READ_ONLY)
    }

    /// Whether it is known which end starts: it has one arrowhead, and is more than a scan's guess.
    pub fn is_directed(&self) -> bool {
        matches!(self.edge.arrow(), Arrow::Unspecified | Arrow::Forward)
            && self.edge.origin.as_ref().is_none_or(|origin| origin.evidence() != Evidence::Weak)
    }

    pub fn broker_use(&self, source: &Part<'_>) -> BrokerUse {
        let is_async = is_async(self.edge);
        let publishes = self.label.has(&PUBLISHES) || self.verbs.has(&PUBLISH_VERBS);
        let consumes = self.label.has(&CONSUMES) || (!is_async && self.verbs.has(&CONSUME_VERBS));
        match (publishes, consumes) {
            _ if !self.is_directed() => BrokerUse::Unknown,
            (true, true) => BrokerUse::Unknown,
            (true, false) => BrokerUse::Publishes,
            (false, true) => BrokerUse::Consumes,
            // Configuration names the broker that a part connects to, not what it does there.
            _ if is_scanned(&self.edge.origin) => BrokerUse::Unknown,
            _ if self.verbs.has(&CONSUME_VERBS) => BrokerUse::Either,
            _ if is_async => BrokerUse::Publishes,
            _ if source.node.kind() == Kind::Worker => BrokerUse::Consumes,
            _ => BrokerUse::Either,
        }
    }
}

fn verbs(label: &str) -> Words {
    let clauses = label.split([',', ';', '/', '&', '+']).flat_map(|it| it.split(" and "));
    let starts = clauses.flat_map(|it| it.split(" then ")).filter_map(|clause| {
        // A step may be numbered: "3. saves the order".
        clause.split_whitespace().find(|word| word.starts_with(char::is_alphabetic))
    });
    // "processing.job.requested" names a message.
    Words::of(starts.filter(|word| !word.trim_end_matches('.').contains('.')))
}

/// The room's edges that join two different components.
pub fn links<'a>(graph: &Graph<'a>, parts: &[Part<'a>]) -> Vec<Link<'a>> {
    let ends = graph.links().iter().filter_map(|link| Some((link.from?, link.to?, link.edge)));
    let ends: Vec<_> = ends.filter(|(from, to, _)| from != to).collect();
    let solid = ends.iter().filter(|(.., edge)| !is_async(edge));
    let solid: HashSet<_> = solid.map(|&(from, to, _)| (from, to)).collect();
    let has_opposite = |from: usize, to: usize| solid.contains(&(to, from));
    // A picture in which a database or a proxy has an arrow back to its user draws its answers.
    let draws_answers = solid.iter().any(|&(from, to)| {
        let (source, target) = (&parts[from], &parts[to]);
        has_opposite(from, to)
            && source.node.kind() == Kind::Unspecified
            && (source.is_store() || target.kind == Kind::Client)
    });

    let mut earlier = HashMap::new();
    let link = |(from, to, edge): (usize, usize, &'a Edge)| {
        let (label, verbs) = (Words::of([&*edge.label]), verbs(&edge.label));
        // "Updates the status" and "gets events" are calls, whatever their nouns.
        let has_verb = verbs.has(&READS) || verbs.has(&WRITE_VERBS);
        let names_data = !edge.label.is_empty() && !has_verb && !verbs.has(&CALL_VERBS);
        earlier.insert((from, to), names_data);
        let first = earlier.get(&(to, from)).filter(|_| has_opposite(from, to));
        let is_answer = first.is_some_and(|&first_names_data| {
            // In a sketch, a pair of arrows that say what passes are a call and what it returns.
            let is_data_flow = (names_data || first_names_data) && !parts[from].is_typed();
            draws_answers || is_data_flow || (!has_verb && label.has(&ANSWER))
        });
        let is_call = !is_async(edge)
            && parts[from].makes_calls()
            && !is_answer
            && (has_verb || !label.has(&NOT_A_CALL));
        Link { edge, from, to, label, verbs, is_call }
    };
    ends.into_iter().map(link).collect()
}
