//! Queries survive a pooler that gives each transaction another server.

use std::{collections::BTreeSet, env};

use charrette_stand_in::{Gate, StandIn};
use charrette_store::testing::POOLER_URL_VARIABLE;
use charrette_suite::{Setup, script};
use futures::future::join_all;

#[tokio::test]
#[ignore = "needs PgBouncer: .ci/run pooler"]
async fn no_renewal_or_lookup_fails_in_a_busy_pool() {
    env::var(POOLER_URL_VARIABLE).expect("a pooler");
    let (provider, gate) = (StandIn::start().await.unwrap(), Gate::new());
    provider.push(script::analysis("plan").held_by(&gate)).respond(script::always_plans);
    let suite = Setup::new().provider(&provider).env("CHARRETTE_LEASE", "600ms").up().await;
    let chat = suite.api().chat_in_new_room().await;
    let turn_id = chat.begin("a shop").await;

    let sessions = suite.database("session").await;
    let mut expiries = BTreeSet::new();
    while expiries.len() < 6 {
        for info in join_all((0..8).map(|_| chat.api.get("/v1/info"))).await {
            info.expect(200);
        }
        let expiry = sqlx::query_scalar::<_, i64>("SELECT lease_until FROM session_turns");
        expiries.insert(expiry.fetch_one(sessions.reader()).await.unwrap());
        assert!(!suite.process.log().contains("cannot renew"), "{}", suite.process.log());
    }

    gate.open();
    assert_eq!(chat.settled(&turn_id).await["reply"]["kind"], "MESSAGE_KIND_PLAN");
}
