use std::path::Path;

use super::*;
use crate::ImportFormat;

fn repository_file(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)).unwrap()
}

/// The words in backticks, sorted.
fn code_words(text: &str) -> Vec<&str> {
    sorted(text.split('`').skip(1).step_by(2))
}

fn sorted<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let mut words: Vec<_> = words.into_iter().collect();
    words.sort_unstable();
    words
}

#[test]
fn a_format_is_found_by_its_name_and_its_extension() {
    for format in ExportFormat::ALL {
        assert_eq!(format.name().parse(), Ok(format));
        for ending in [format.extension(), format.name()] {
            let file = format!("shop.v2.{}", ending.to_uppercase());
            assert_eq!(ExportFormat::from_path(Path::new(&file)), Some(format));
        }
    }
    assert_eq!(ExportFormat::from_path(Path::new("shopsvg")), None);
}

#[test]
fn an_unknown_name_is_answered_with_the_known_ones() {
    let refusal = "visio".parse::<ImportFormat>().unwrap_err().to_string();
    assert!(
        refusal.ends_with(
            "mermaid, compose, kubernetes, terraform, otlp, drawio, reactflow, json, liveblocks"
        ),
        "{refusal}"
    );
}

#[test]
fn a_format_needs_layout_if_layout_changes_its_export() {
    let unplaced = shop();
    let mut placed = unplaced.clone();
    charrette_layout::settle(&mut placed, &Default::default());
    for format in ExportFormat::ALL {
        let differs = export(&unplaced, format).unwrap() != export(&placed, format).unwrap();
        assert_eq!(format.needs_layout(), differs, "{format}");
    }
}

#[test]
fn the_web_app_lists_every_format_that_is_read() {
    let page = repository_file("web/src/import/FileDrop.tsx");
    for format in ImportFormat::ALL {
        assert!(page.contains(format.row().title), "{format}");
    }
}

#[test]
fn the_contract_lists_every_format() {
    let contract = repository_file("proto/charrette/canvas/v1/service.proto");
    let listed = |message: &str| {
        let (_, fields) = contract.split_once(&format!("message {message} {{")).unwrap();
        let (before, _) = fields.split_once("string format").unwrap();
        code_words(before.rsplit_once(';').unwrap().1)
    };
    assert_eq!(listed("ImportDiagramRequest"), sorted(ImportFormat::ALL.map(ImportFormat::name)));
    assert_eq!(listed("ExportRoomRequest"), sorted(ExportFormat::ALL.map(ExportFormat::name)));
}

#[test]
fn the_manual_lists_every_format() {
    let manual = repository_file("docs/formats.md");
    let table = manual.lines().skip_while(|line| !line.starts_with("| Format | Read | Written"));
    let rows: Vec<Vec<_>> = table
        .take_while(|line| line.starts_with('|'))
        .map(|line| line.split('|').map(str::trim).collect())
        .collect();
    let listed = |column: usize| {
        sorted(rows.iter().filter(|row| row[column] == "yes").flat_map(|row| code_words(row[1])))
    };
    assert_eq!(listed(2), sorted(ImportFormat::ALL.map(ImportFormat::name)));
    assert_eq!(listed(3), sorted(ExportFormat::ALL.map(ExportFormat::name)));
}
