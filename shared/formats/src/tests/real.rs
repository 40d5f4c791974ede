//! `fixtures/real/`: each file shows something that files in the wild do.

use super::*;

#[track_caller]
pub fn real(name: &str) -> Imported {
    import(&fixture(&format!("real/{name}")), None)
        .unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// Reads a file and compares it with the graph beside it.
#[track_caller]
pub fn as_expected(name: &str) -> Imported {
    let imported = real(name);
    assert_eq!(Graph::of(&imported.room), expected(name), "{name}");
    imported
}

pub fn expected(name: &str) -> Graph {
    let stem = name.split('.').next().unwrap();
    let file = fixture(&format!("real/{stem}.expected.json"));
    serde_json::from_slice::<Graph>(&file).unwrap().sorted()
}

#[test]
fn compose_files_give_their_expected_graphs() {
    as_expected("env-only-links.yaml");
    as_expected("image-roles.yaml");
}
