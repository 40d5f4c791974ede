//! What holds for any design.

use charrette_catalogue::kinds;
use charrette_proto::canvas::v1::Room;
use charrette_proto::design::v1::DecisionRecord;
use fastrand::Rng;

use super::design;
use crate::{acceptance, findings, review, review_without};

fn random(seed: u64) -> Room {
    let mut rng = Rng::with_seed(seed);
    let mut text = String::new();
    let names = &"ABCDEFGHIJKL"[..rng.usize(1..12)];
    for name in names.chars() {
        let kind = if rng.bool() { "service" } else { &rng.choice(kinds()).unwrap().id };
        let group = rng.choice(["", " @AZ 1/DMZ", " @DMZ"]).unwrap();
        text += &format!("{name}={kind} *{}{group};", rng.u8(0..4));
    }
    let mut steps = Vec::new();
    for _ in 0..rng.usize(1..20) {
        let [from, to] =
            [(); 2].map(|()| rng.choice(names.as_bytes()).map(|it| *it as char).unwrap());
        text += &format!("{from} {} {to};", rng.choice(["->", "->", "~>", "<->"]).unwrap());
        steps.push(format!("{from}>{to} x{} b{}", rng.u8(..), rng.u32(..)));
    }
    for (number, steps) in steps.chunks(5).enumerate() {
        text += &format!("flow F{number} {}: {};", rng.u16(..), steps.join(", "));
    }
    design(&text)
}

#[test]
fn the_ranking_agrees_with_failing_each_component() {
    for seed in 0..200 {
        let room = random(seed);
        for impact in review(&room).ranking {
            let failed = review_without(&room, &impact.id).unwrap();
            let counts = [&failed.broken_flows, &failed.delayed_flows, &failed.dependents]
                .map(|it| it.len() as u32);
            let ranked =
                [impact.broken_flow_count, impact.delayed_flow_count, impact.dependent_count];
            assert_eq!(counts, ranked, "seed {seed}, {}", impact.id);
        }
    }
}

#[test]
fn accepting_every_finding_leaves_none() {
    for seed in 0..200 {
        let mut room = random(seed);
        for number in 0..findings(&room).len() {
            let Some(first) = findings(&room).into_iter().next() else { break };
            let decision = acceptance(&room, &first.rule, &first.ids, "Known").unwrap();
            room.decisions.push(DecisionRecord { id: format!("d{number}"), ..decision });
        }
        assert_eq!(findings(&room), [], "seed {seed}");
    }
}
