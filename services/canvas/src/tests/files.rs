use charrette_formats::ExportFormat;

use super::*;

#[tokio::test]
async fn an_import_is_one_change_that_happens_once_and_can_be_undone() {
    let deployment = Deployment::new().await;
    let ana = deployment.replica().await.owner("").await;
    let (file, request) = (b"flowchart LR\n  Web --> API --> DB", json!({"requestId": "r"}));
    let change = ana.import(file, request.clone()).await.unwrap();
    assert_eq!(change.summary, "Imported 3 components and 2 connections.");
    assert_eq!(ana.import(file, request).await.unwrap(), change);
    assert!(ana.room().await.edges.iter().all(|edge| edge.points.len() >= 2));

    ana.undo(&change).await;
    assert_eq!(ana.contents(None).await, Room { version: 2, ..Room::default() });
}

#[tokio::test]
async fn a_bad_file_or_format_is_named_and_changes_nothing() {
    let deployment = Deployment::new().await;
    let ana = deployment.replica().await.owner("").await;
    let broken = ana.import(b"{\n\"nodes\": [oops", json!({"format": "json"})).await;
    assert!(refusal(broken, Code::InvalidArgument, "IMPORT_FAILED").contains("line 2"));
    let visio = json!({"format": "visio"});
    refusal(ana.import(b"", visio.clone()).await, Code::InvalidArgument, "UNKNOWN_FORMAT");
    refusal(ana.export_room(visio).await, Code::InvalidArgument, "UNKNOWN_FORMAT");
    assert_eq!(ana.room().await.version, 0);
}

#[tokio::test]
async fn a_room_exported_as_json_is_the_same_room_when_imported() {
    let deployment = Deployment::new().await;
    let replica = deployment.replica().await;
    let (original, copy) = (replica.owner("microservices").await, replica.owner("").await);
    let file = original.export_room(json!({})).await.unwrap().file.unwrap();
    copy.import(&file.content, json!({})).await.unwrap();
    assert_eq!(copy.contents(None).await, original.contents(None).await);
}

#[tokio::test]
async fn any_version_exports_in_every_format() {
    let deployment = Deployment::new().await;
    let ana = deployment.replica().await.owner("").await;
    ana.update_room(json!({"title": "My Shop"})).await.unwrap();
    ana.edit(json!([
        {"addNode": {"id": "early", "label": "Early"}},
        {"addNode": {"id": "db", "label": "DB"}},
        {"addEdge": {"id": "e", "source": "early", "target": "db"}},
        {"setFlow": {"title": "Read", "steps": [{"edge": "e"}]}},
        {"setDecision": {"title": "Language", "choice": "Go", "nodes": ["early"]}},
    ]))
    .await;
    ana.edit(add("Late")).await;

    for format in ExportFormat::ALL {
        let request = json!({"format": format.name(), "version": 1});
        let file = ana.export_room(request).await.unwrap().file.unwrap();
        assert_eq!(file.name, format!("my-shop.{}", format.extension()));
        match String::from_utf8(file.content) {
            Ok(text) => assert!(text.contains("Early") && !text.contains("Late"), "{format}"),
            Err(binary) => assert!(binary.as_bytes().starts_with(b"\x89PNG"), "{format}"),
        }
    }
}

#[tokio::test]
async fn a_listed_template_exports_without_a_room() {
    let deployment = Deployment::new().await;
    let mut client = deployment.replica().await.user("ana").client;
    let listed = client.list_templates(ListTemplatesRequest {}).await.unwrap().into_inner();
    let template_id = listed.templates[0].id.clone();
    let request = ExportTemplateRequest { template_id, format: "svg".into(), ..Default::default() };
    let file = client.export_template(request).await.unwrap().into_inner().file.unwrap();
    assert_eq!(file.content_type, "image/svg+xml");
    assert!(String::from_utf8(file.content).unwrap().contains("User Service"));
}

#[tokio::test]
async fn a_picture_is_dark_on_request() {
    let deployment = Deployment::new().await;
    let mut ana = deployment.replica().await.owner("").await;
    ana.edit(add("Orders")).await;
    let (template_id, format, theme) = ("rag".into(), "svg".into(), "dark".into());
    let template = ana.client.export_template(ExportTemplateRequest { template_id, format, theme });
    let mut files = vec![template.await.unwrap().into_inner().file];
    for since in [None, Some(0)] {
        let request = json!({"format": "svg", "theme": "dark", "since": since});
        files.push(ana.export_room(request).await.unwrap().file);
    }
    let paper = format!(r#"rx="0" fill="{}""#, charrette_formats::Theme::Dark.look().paper);
    for file in files {
        assert!(String::from_utf8(file.unwrap().content).unwrap().contains(&paper));
    }
    let refusal = ana.export_room(json!({"theme": "sepia"})).await.unwrap_err();
    assert!(refusal.message().contains("is not light or dark"));
}

#[tokio::test]
async fn an_import_records_the_source_that_its_caller_names() {
    let deployment = Deployment::new().await;
    let ana = deployment.replica().await.owner("").await;
    for (request, source) in [(json!({"source": "shop"}), "shop"), (json!({}), "compose")] {
        let change = ana.import(b"services:\n  db:\n    image: postgres\n", request).await.unwrap();
        let node = change.nodes.into_iter().find_map(|delta| delta.after).unwrap();
        assert_eq!(node.origin.unwrap().source, source);
    }
    let long = ana.import(b"", json!({"source": "s".repeat(201)})).await;
    refusal(long, Code::InvalidArgument, "TEXT_TOO_LONG");
}

#[tokio::test]
async fn a_page_is_chosen_and_the_others_are_listed_also_on_a_repeat() {
    let deployment = Deployment::new().await;
    let ana = deployment.replica().await.owner("").await;
    let file = include_str!("../../../../shared/formats/fixtures/real/second-page.drawio");
    let files = json!([{"path": "bakery.drawio", "text": file}]);
    for _ in 0..2 {
        let request = json!({"files": files, "page": "Cover", "requestId": "once"});
        let scanned = ana.scan_files(request).await.unwrap();
        assert_eq!((scanned.pages.join(" "), scanned.page), ("Cover Proposed".into(), 1));
    }
    assert_eq!(ana.room().await.nodes.len(), 1);
    let missing = ana.import(file.as_bytes(), json!({"page": "3"})).await;
    assert!(refusal(missing, Code::InvalidArgument, "IMPORT_FAILED").contains("no page"));
}
