use super::*;
use crate::{MAX_IMPORT_BYTES, Source, SourceError, import_source};

fn read_all(files: &[(&str, &str)]) -> Result<Imported, SourceError> {
    let mut source = Source::default();
    for &(name, content) in files {
        source.add(name, content.into())?;
    }
    import_source(&source, None)
}

#[test]
fn compose_files_overlay_in_order() {
    let base = ("base.yaml", "services: {app: {image: app, links: [db]}, db: {image: mysql}}");
    let prod = ("prod.yaml", "services: {app: {links: [cache]}, db: {image: postgres}, cache: {}}");
    let Imported { room, warnings } = read_all(&[base, prod]).unwrap();
    assert_eq!(Graph::of(&room).edges, [["app", "cache"], ["app", "db"]]);
    assert_eq!((room.nodes.len(), warnings.len()), (3, 0));
    assert_eq!(node(&room, "db").responsibility, "Runs postgres");
    assert_eq!(node(&read_all(&[prod, base]).unwrap().room, "db").responsibility, "Runs mysql");
}

#[test]
fn diagrams_that_use_the_same_ids_keep_their_own_links() {
    let Imported { room, .. } = read_all(&[
        ("one.mmd", "graph LR\n a[Web] --> b[API]"),
        ("two.mmd", "---\ntitle: Shop\n---\ngraph LR\n a[Job] --> b[Queue]"),
        ("compose.yaml", "name: other\nservices: {a: {links: [b]}, b: {}}"),
    ])
    .unwrap();
    assert_eq!(Graph::of(&room).edges, [["Job", "Queue"], ["Web", "API"], ["a", "b"]]);
    assert_eq!((&*room.title, room.version), ("Shop", 0));
}

#[test]
fn a_placed_diagram_moves_clear_of_an_earlier_one() {
    let file = r#"{"nodes": [{"label": "A", "x": 0, "y": 0, "width": 100, "height": 50}]}"#;
    let Imported { room, warnings } = read_all(&[("a.json", file), ("b.json", file)]).unwrap();
    assert!(room.nodes[0].y() == 0.0 && room.nodes[1].y() > 50.0);
    assert!(matches!(&warnings[..], [only] if only.starts_with("b.json: ")), "{warnings:?}");
}

#[test]
fn a_warning_names_its_file_if_there_are_several() {
    let odd = ("odd.json", r#"{"by": 1, "nodes": [{"label": "A"}]}"#);
    assert_eq!(read_all(&[odd]).unwrap(), read(odd.1));

    let base = ("base.yaml", "services: {a: {external_links: [old]}}");
    let prod = ("prod.yaml", "services:\n a:\n  extends: gone\n  links: !reset []");
    let warnings = read_all(&[odd, base, prod]).unwrap().warnings;
    let files: Vec<_> = warnings.iter().map(|it| it.split_once(':').unwrap().0).collect();
    assert_eq!(files, ["odd.json", "prod.yaml", "base.yaml"], "{warnings:?}");
}

#[test]
fn a_refusal_names_its_file() {
    let good = ("good.yaml", "services: {a: {}}");
    for (content, start) in [
        ("services:\n b: {}\n b: {}", "bad: line 3: "),
        ("graph LR\n a --> --> b", "bad: line 2: "),
        ("Dear diary", "bad: line 1: "),
        (r#"{"nodes": [{"id": "a", "label": "A", "x": 1}]}"#, "bad: node \"a\""),
    ] {
        for files in [&[good, ("bad", content)][..], &[("bad", content)]] {
            let refusal = read_all(files).unwrap_err().to_string();
            assert!(refusal.starts_with(start), "{refusal}");
        }
    }
}

#[test]
fn files_share_the_limits_of_one() {
    let half = " ".repeat(MAX_IMPORT_BYTES / 2 + 1);
    let refusal = read_all(&[("a", &half), ("b", &half)]).unwrap_err().to_string();
    assert_eq!(refusal, "b: the files together are over 32 MiB");

    let nodes = serde_json::json!({"nodes": vec![serde_json::json!({"label": "A"}); 1_001]});
    let nodes = nodes.to_string();
    let refusal = read_all(&[("a", &nodes), ("b", &nodes)]).unwrap_err().to_string();
    assert!(refusal.starts_with("b: the room would have 2002 nodes"), "{refusal}");
}
