//! A plan reaches the session's event stream while it is being written.

use charrette_stand_in::{Fault, Gate};
use charrette_suite::Events;

use super::*;

async fn next_partial(events: &mut Events) -> Value {
    events.next_named("partial").await.data["plan"].take()
}

#[tokio::test]
async fn the_plan_so_far_is_shown_without_refs_and_a_retry_resets_it() {
    let scene = Scene::start().await;
    let chat = scene.microservices(false).await;
    let mut events = chat.api.events(&chat.path("/events")).await;
    let (first, second) = (Gate::new(), Gate::new());
    let begun =
        r#"{"summary": "A cache for ex-4.", "components": [{"name": "Memcached"}, {"name": "Hal"#;
    let whole = script::plan_json(&["Redis"], &[("User Service", "Redis")]);
    scene.provider.push(script::analysis("plan"));
    scene.provider.push(Reply::text(begun).end_held_by(&first).then_fail(Fault::Overloaded));
    scene.provider.push(Reply::json(whole).end_held_by(&second));

    let turn = chat.begin("add a cache").await;
    for stage in ["STAGE_ANALYZING", "STAGE_PLANNING"] {
        assert_eq!(events.next_named("stage").await.data["stage"], stage);
    }
    let partial = next_partial(&mut events).await;
    assert_eq!(partial["summary"], "A cache for User DB.");
    assert_eq!(column(&partial["components"], "name"), ["Memcached"]);

    first.open();
    let reset = next_partial(&mut events).await;
    assert_eq!((&reset["summary"], &reset["components"]), (&json!(""), &json!([])));
    assert_eq!(planned_links(&next_partial(&mut events).await), ["User Service -> Redis"]);

    second.open();
    assert_eq!(column(&plan(&chat.settled(&turn).await)["components"], "name"), ["Redis"]);
}
