//! The designer leaves the serving thread free.

use std::{
    sync::mpsc,
    task::{self, Waker},
    time::Duration,
};

use charrette_designer::{Call, Designer, Input, Usage};
use tokio::runtime::Builder;

use super::{Chat, Next};
use crate::BuiltIn;

#[test]
fn both_steps_run_on_the_blocking_pool() {
    let runtime = Builder::new_current_thread().max_blocking_threads(1).build().unwrap();
    let _entered = runtime.enter();
    let mut context = Chat::new().context;
    context.input = Input::Message("Web App -> API".into());
    let call = || Call { timeout: Duration::MAX, usage: Usage::default(), on_partial: &|_| {} };
    let (mut first, mut second) = (call(), call());

    // While the pool's one thread is held, only a step that ran in place could be ready.
    let (release, held) = mpsc::channel::<()>();
    runtime.spawn_blocking(move || held.recv());
    let mut analysis = BuiltIn.analyze(&context, &mut first);
    let mut plan = BuiltIn.plan(&context, &mut second);
    let mut task = task::Context::from_waker(Waker::noop());
    assert!(analysis.as_mut().poll(&mut task).is_pending());
    assert!(plan.as_mut().poll(&mut task).is_pending());

    drop(release);
    assert_eq!(runtime.block_on(analysis).unwrap().decision, Next::Plan);
    assert_eq!(runtime.block_on(plan).unwrap().graph.components.len(), 2);
}
