//! Comment threads.

use charrette_store::Database;
use futures::future::join_all;

use super::*;
use crate::store;

impl Caller {
    async fn comment(&self, fields: Value) -> Comment {
        self.create_comment(fields).await.unwrap().comment.unwrap()
    }

    async fn revise(&self, comment: &Comment, mut fields: Value) -> tonic::Result<Comment> {
        fields["commentId"] = comment.id.clone().into();
        Ok(self.update_comment(fields).await?.comment.unwrap())
    }

    async fn withdraw(&self, comment: &Comment) -> tonic::Result<DeleteCommentResponse> {
        self.delete_comment(json!({"commentId": comment.id})).await
    }

    async fn texts(&self, filter: Value) -> Vec<String> {
        self.list_comments(filter).await.unwrap().comments.into_iter().map(|it| it.text).collect()
    }
}

/// The owner, an editor and a viewer of one room.
async fn team(deployment: &Deployment) -> [Caller; 3] {
    let replica = deployment.replica().await;
    let ana = replica.owner("").await;
    ana.admit("ed", MemberRole::Editor).await;
    ana.admit("vi", MemberRole::Viewer).await;
    let (ed, vi) = (replica.visitor("ed", &ana), replica.visitor("vi", &ana));
    [ana, ed, vi]
}

#[tokio::test]
async fn a_thread_outlives_what_it_is_on_and_no_version_holds_it() {
    let deployment = Deployment::new().await;
    let [ana, _, vi] = team(&deployment).await;
    ana.edit(json!([
        {"addGroup": {"id": "g", "label": "Core"}},
        {"addNode": {"id": "a", "label": "API", "group": "g"}},
        {"addNode": {"id": "b", "label": "Orders"}},
        {"addEdge": {"id": "e", "source": "a", "target": "b"}},
        {"setFlow": {"id": "f", "title": "Pay", "steps": [{"edge": "e"}]}},
        {"setDecision": {"id": "d", "title": "Store", "choice": "SQL"}},
    ]))
    .await;
    let mut added = Vec::new();
    for (on, kind, name) in [
        ("", SubjectKind::Room, ""),
        ("a", SubjectKind::Component, "API"),
        ("e", SubjectKind::Link, "API → Orders"),
        ("g", SubjectKind::Group, "Core"),
        ("f", SubjectKind::Flow, "Pay"),
        ("d", SubjectKind::Decision, "Store"),
    ] {
        let comment = vi.comment(json!({"text": name.to_owned() + "?", "on": on})).await;
        assert_eq!((comment.on_kind(), &*comment.on_name, &*comment.author), (kind, name, "vi"));
        added.push(comment);
    }
    ana.restore_version(json!({"version": 0, "expectedVersion": 1})).await.unwrap();

    assert_eq!(ana.list_comments(json!({})).await.unwrap().comments, added);
    let reply = ana.comment(json!({"text": "Gone", "replyTo": added[1].id})).await;
    assert_eq!((&*reply.on_name, reply.number), ("API", 7));
    assert_eq!(ana.texts(json!({"on": "a"})).await, ["API?", "Gone"]);
    assert_eq!(ana.texts(json!({"pageSize": 1, "pageToken": "5"})).await, ["Store?"]);
    let late = vi.create_comment(json!({"text": "Hm", "on": "a"})).await;
    refusal(late, Code::InvalidArgument, "UNKNOWN_ID");
}

#[tokio::test]
async fn a_thread_is_resolved_by_an_editor_or_its_starter_and_reopened_by_a_reply() {
    let deployment = Deployment::new().await;
    let [ana, ed, vi] = team(&deployment).await;
    let (anas, vis) =
        (ana.comment(json!({"text": "A"})).await, vi.comment(json!({"text": "V"})).await);
    let reply = vi.comment(json!({"text": "Re", "replyTo": anas.id})).await;
    let close = json!({"resolved": true});

    refusal(vi.revise(&anas, close.clone()).await, Code::PermissionDenied, "FORBIDDEN");
    refusal(ed.revise(&reply, close.clone()).await, Code::InvalidArgument, "INVALID_VALUE");
    let closed = ed.revise(&anas, close.clone()).await.unwrap();
    assert_eq!((closed.resolved, &*closed.resolved_by), (true, "ed"));
    assert_eq!(ana.revise(&anas, close.clone()).await.unwrap(), closed);
    assert_eq!(vi.texts(close.clone()).await, ["A", "Re"]);
    assert_eq!(vi.texts(json!({"resolved": false})).await, ["V"]);

    assert!(vi.revise(&vis, close.clone()).await.unwrap().resolved);
    assert!(!vi.revise(&vis, json!({"resolved": false})).await.unwrap().resolved);
    assert_eq!(vi.comment(json!({"text": "But", "replyTo": reply.id})).await.reply_to, anas.id);
    assert!(vi.texts(close).await.is_empty());
}

#[tokio::test]
async fn only_the_author_edits_and_deleting_a_comment_leaves_the_replies_to_it() {
    let deployment = Deployment::new().await;
    let [ana, ed, vi] = team(&deployment).await;
    let first = vi.comment(json!({"text": "Frist"})).await;
    let reply = ed.comment(json!({"text": "Re", "replyTo": first.id})).await;

    let fix = json!({"text": "First"});
    refusal(ana.revise(&first, fix.clone()).await, Code::PermissionDenied, "FORBIDDEN");
    let edited = vi.revise(&first, fix.clone()).await.unwrap();
    assert!(edited.edited_at.is_some());
    assert_eq!(ed.list_comments(json!({})).await.unwrap().comments[0], edited);

    refusal(ed.withdraw(&first).await, Code::PermissionDenied, "FORBIDDEN");
    vi.withdraw(&first).await.unwrap();
    assert_eq!(ana.texts(json!({})).await, ["", "Re"]);
    refusal(vi.revise(&first, fix).await, Code::NotFound, "COMMENT_NOT_FOUND");
    assert!(ed.revise(&first, json!({"resolved": true})).await.unwrap().resolved);

    ana.withdraw(&reply).await.unwrap();
    assert!(ana.texts(json!({})).await.is_empty());
    refusal(ana.withdraw(&reply).await, Code::NotFound, "COMMENT_NOT_FOUND");
}

#[tokio::test]
async fn a_repeated_request_adds_one_comment_on_whichever_replica_and_never_revives_it() {
    let deployment = Deployment::new().await;
    let ana = deployment.replica().await.owner("").await;
    let twin = deployment.replica().await.visitor("ana", &ana);
    let addition = ana.edit(add("API")).await;
    let request = json!({"text": "Why?", "on": "API", "requestId": "r"});

    let results = join_all([&ana, &twin, &ana, &twin].map(|it| it.comment(request.clone()))).await;
    assert!(results.iter().all(|comment| *comment == results[0]));
    let other = ana.create_comment(json!({"text": "How?", "requestId": "r"})).await;
    refusal(other, Code::Aborted, "REQUEST_ID_REUSED");

    ana.undo(&addition).await;
    ana.withdraw(&results[0]).await.unwrap();
    assert!(twin.comment(request).await.deleted);
    assert!(ana.texts(json!({})).await.is_empty());
}

#[tokio::test]
async fn comments_reach_watchers_on_any_replica_and_a_watch_resumes_after_a_revision() {
    let deployment = Deployment::new().await;
    let ana = deployment.replica().await.owner("").await;
    let twin = deployment.replica().await.visitor("ana", &ana);
    ana.comment(json!({"text": "Before"})).await;
    let mut watch = twin.watch(None).await;

    let first = ana.comment(json!({"text": "Why?"})).await;
    assert_eq!(watch.comment().await, first);
    ana.withdraw(&first).await.unwrap();
    let gone = watch.comment().await;
    assert_eq!((&gone.id, gone.deleted, &*gone.text), (&first.id, true, ""));

    let writers = [&ana, &twin].into_iter().cycle().take(40);
    let mut burst = join_all(writers.map(|it| it.comment(json!({"text": "More"})))).await;
    burst.sort_by_key(|comment| comment.revision);
    let mut resumed = twin.watch_with(json!({"afterCommentRevision": 1})).await;
    assert_eq!(resumed.comment().await, gone);
    for comment in burst {
        assert_eq!([watch.comment().await, resumed.comment().await], [comment.clone(), comment]);
    }
}

#[tokio::test]
async fn comments_are_limited_belong_to_one_room_and_go_with_it() {
    let deployment = Deployment::new().await;
    let replica = deployment.replica().await;
    let (ana, elsewhere) = (replica.owner("").await, replica.owner("").await);
    let first = ana.comment(json!({"text": "語".repeat(10_000)})).await;
    for (request, reason) in [
        (json!({"text": " \n"}), "INVALID_VALUE"),
        (json!({"text": "語".repeat(10_001)}), "TEXT_TOO_LONG"),
        (json!({"text": "a", "replyTo": "\0"}), "NUL_IN_TEXT"),
        (json!({"text": "a", "replyTo": first.id, "on": "other"}), "INVALID_VALUE"),
    ] {
        refusal(ana.create_comment(request).await, Code::InvalidArgument, reason);
    }
    refusal(elsewhere.withdraw(&first).await, Code::NotFound, "COMMENT_NOT_FOUND");

    let database = Database::open(&deployment.database.args, store::SCHEMA).await.unwrap();
    let fill = "WITH RECURSIVE n (i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 5000) \
        INSERT INTO canvas_comments SELECT CAST(i AS TEXT), room_id, i, 0, CAST(i AS TEXT), author, \
        'x', '', 1, '', '', 0, 0, 0, '', request_digest FROM canvas_comments, n";
    sqlx::query(fill).execute(database.writer()).await.unwrap();
    let over = ana.create_comment(json!({"text": "More"})).await;
    refusal(over, Code::FailedPrecondition, "TOO_MANY_COMMENTS");
    ana.withdraw(&first).await.unwrap();
    assert_eq!(ana.comment(json!({"text": "More"})).await.number, 5_001);

    ana.delete_room(json!({})).await.unwrap();
    let left = sqlx::query_scalar::<_, i64>("SELECT COUNT(*) FROM canvas_comments");
    assert_eq!(left.fetch_one(database.reader()).await.unwrap(), 0);
}
