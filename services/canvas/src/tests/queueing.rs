//! Slow work stays out of a room's queue.

use std::pin::pin;

use charrette_diagram::limits;
use futures::future::{Either, select};

use super::*;

/// A flowchart that takes far longer to lay out than an edit takes.
fn tangle() -> String {
    let link = |n: usize| format!("n{} --> n{}\n", n % 300, (n * 7 + n / 300 + 1) % 300);
    format!("graph LR\n{}", (0..600).map(link).collect::<String>())
}

/// Adds nodes one after another until `slow` ends. Returns its change and how many were added.
async fn beside(caller: &Caller, slow: impl Future<Output = Change>) -> (Change, usize) {
    let (mut slow, mut added) = (pin!(slow), 0);
    loop {
        let edit = pin!(caller.edit(add(format!("Beside {}", caller.room().await.version))));
        added += 1;
        if let Either::Left((change, edit)) = select(&mut slow, edit).await {
            edit.await;
            return (change, added);
        }
    }
}

#[tokio::test]
async fn edits_go_ahead_of_a_slow_import_and_none_of_it_is_lost() {
    let deployment = Deployment::new().await;
    let ana = deployment.replica().await.owner("").await;
    let file = tangle();
    let import = async { ana.import(file.as_bytes(), json!({})).await.unwrap() };
    let (change, added) = beside(&ana, import).await;

    assert!(change.version > 4, "only {} edits went first", change.version - 1);
    let room = ana.room().await;
    limits::validate(&room).unwrap();
    assert_eq!((room.nodes.len(), room.edges.len()), (300 + added, 600));
    assert!(room.edges.iter().all(|edge| edge.points.len() >= 2));
    for (index, a) in room.nodes.iter().enumerate() {
        let overlaps = room.nodes[..index].iter().find(|b| {
            (a.x() < b.x() + b.width() && b.x() < a.x() + a.width())
                && (a.y() < b.y() + b.height() && b.y() < a.y() + a.height())
        });
        assert_eq!(overlaps, None, "under {a:?}");
    }
}
