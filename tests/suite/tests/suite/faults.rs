//! Two processes of each service on PostgreSQL, while things go wrong.

mod memory;
mod postgres;
mod visitor;

use std::{env, time::Duration};

use charrette_runtime::Service;
use charrette_stand_in::StandIn;
use charrette_suite::{Cluster, Setup, script};
use futures::future::join_all;
use tokio::time::sleep;

use self::{
    memory::Memory,
    postgres::Postgres,
    visitor::{Kept, Tolerates, Visitor},
};

const SEED_VARIABLE: &str = "CHARRETTE_TEST_SEED";
/// Makes the run at least this many turns long.
const TURNS_VARIABLE: &str = "CHARRETTE_TEST_TURNS";
const MODEL_TIME: Duration = Duration::from_millis(300);
const LEASE: Duration = Duration::from_secs(3);
const CONVERSATIONS_PER_FAULT: u32 = 16;
const TURNS_PER_FAULT: usize = 2 * CONVERSATIONS_PER_FAULT as usize;
/// A kill starts a process's memory afresh, so only one replica is killed and the other is measured.
const SURVIVOR: usize = 0;
const VICTIM: usize = 1;

#[derive(Clone, Copy, Debug)]
enum Fault {
    Kill(Service),
    Pause(Service),
    CrashDatabase,
    LoseCommitReplies,
}

async fn start() -> (Cluster, Postgres, StandIn) {
    let postgres = Postgres::start().await;
    let provider = StandIn::start().await.unwrap();
    provider.respond(|call| script::always_plans(call).after(MODEL_TIME));
    let setup = Setup::new()
        .provider(&provider)
        .env("CHARRETTE_DATABASE_URL", postgres.url())
        .env("CHARRETTE_LEASE", format!("{}s", LEASE.as_secs()));
    (setup.cluster(2).await, postgres, provider)
}

/// Conversations that start one after another, so that a fault finds each at another step.
async fn wave(visitor: &Visitor) -> Vec<Kept> {
    let conversation = |index| async move {
        sleep(MODEL_TIME * 3 * index / CONVERSATIONS_PER_FAULT).await;
        visitor.converse().await
    };
    join_all((0..CONVERSATIONS_PER_FAULT).map(conversation)).await
}

fn visitor(cluster: &Cluster, tolerates: Tolerates) -> Visitor {
    Visitor { gateways: [cluster.api(0), cluster.api(1)], tolerates }
}

/// Each conversation meets one fault, so each of its turns must complete.
#[tokio::test]
#[ignore = "needs PostgreSQL: .ci/run postgres"]
async fn two_hundred_conversations_lose_nothing_to_kills_pauses_and_database_faults() {
    let (mut cluster, mut postgres, _provider) = start().await;
    let seed = env::var(SEED_VARIABLE).map_or(1, |seed| seed.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(seed);
    let mut faults = vec![Fault::CrashDatabase, Fault::LoseCommitReplies, Fault::LoseCommitReplies];
    faults.extend(Service::ALL.map(Fault::Kill));
    faults.extend(Service::ALL.map(Fault::Pause));
    assert!(faults.len() as u32 * CONVERSATIONS_PER_FAULT >= 200);
    let turns: usize = env::var(TURNS_VARIABLE).map_or(0, |turns| turns.parse().unwrap());
    let mut faults = faults.repeat(turns.div_ceil(faults.len() * TURNS_PER_FAULT).max(1));
    random.shuffle(&mut faults);

    let visitor = visitor(&cluster, Tolerates::AnyOutage);
    let (mut kept, mut memory) = (Vec::new(), Memory::default());
    for fault in faults {
        let replica = if matches!(fault, Fault::Kill(_)) { VICTIM } else { random.usize(..2) };
        let delay = MODEL_TIME.mul_f64(1.0 + 2.0 * random.f64());
        println!("{SEED_VARIABLE}={seed}: {fault:?}, replica {replica}, after {delay:?}");
        let inject = async {
            sleep(delay).await;
            match fault {
                Fault::Kill(service) => cluster.restart(service, replica).await,
                Fault::Pause(service) => {
                    cluster.process(service, replica).pause();
                    sleep(LEASE * 3 / 2).await;
                    cluster.process(service, replica).resume();
                }
                Fault::CrashDatabase => postgres.crash_and_restart().await,
                Fault::LoseCommitReplies => postgres.lose_commit_replies(8).await,
            }
        };
        kept.extend(tokio::join!(wave(&visitor), inject).0);
        memory.sample(2 * kept.len(), |service| cluster.process(service, SURVIVOR).id());
    }

    // A later fault must not have undone, or done again, what an earlier conversation was told.
    for conversation in &kept {
        visitor.check(conversation).await;
    }
    println!("{} turns: none lost, and none drawn twice", 2 * kept.len());
    memory.report_and_check();
}

#[tokio::test]
#[ignore = "needs PostgreSQL: .ci/run postgres"]
async fn a_rolling_restart_fails_no_turn_and_every_replica_works() {
    let (mut cluster, _postgres, provider) = start().await;
    let visitor = visitor(&cluster, Tolerates::ClosedGateway);
    let replicas = Service::ALL.map(|service| [(service, 0), (service, 1)]).concat();

    for &(service, replica) in &replicas {
        let restart = async {
            sleep(MODEL_TIME * 2).await;
            assert!(cluster.process(service, replica).terminate().await.success());
            cluster.restart(service, replica).await;
        };
        tokio::join!(wave(&visitor), restart);
    }
    let conversations = replicas.len() * CONVERSATIONS_PER_FAULT as usize;
    assert_eq!(provider.call_count(), 2 * conversations, "draining repeats no model call");

    // Counters began again at each restart, so these show that callers have come back.
    sleep(LEASE).await;
    wave(&visitor).await;
    for (service, replica) in replicas {
        let work = match service {
            Service::ApiGateway => "/turns\"",
            Service::Session => "/StartTurn\"",
            Service::Agent => "/RunTurn\"",
            Service::Canvas => "/GetRoom\"",
            Service::ModelGateway => "/Generate\"",
        };
        assert!(cluster.metrics(service, replica).await.contains(work), "{service:?} {replica}");
    }
}
