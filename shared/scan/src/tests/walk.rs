use std::{fs, os::unix::fs::symlink, path::Path};

use crate::walk;

fn write(root: &Path, files: &[(&str, &str)]) {
    for (path, content) in files {
        fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
        fs::write(root.join(path), content).unwrap();
    }
}

fn paths(root: &Path) -> Vec<String> {
    walk(root).unwrap().files().iter().map(|file| file.path.to_owned()).collect()
}

#[test]
fn ignore_files_are_honoured_except_for_the_variables_that_compose_reads() {
    let root = tempfile::tempdir().unwrap();
    write(
        root.path(),
        &[
            (".gitignore", "*.env\nbuild/"),
            ("k8s/.ignore", "old.yaml"),
            ("compose.yaml", "services: {a: {env_file: a.env}}"),
            (".env", ""),
            ("a.env", ""),
            ("b.env", ""),
            ("build/a.yaml", ""),
            ("k8s/new.yaml", ""),
            ("k8s/old.yaml", ""),
            ("node_modules/x/a.yaml", ""),
            ("package.json", "{}"),
            ("traces.json", r#"{"resourceSpans": []}"#),
        ],
    );
    assert_eq!(
        paths(root.path()),
        [".env", "a.env", "compose.yaml", "k8s/new.yaml", "traces.json"]
    );
}

#[test]
fn nothing_outside_the_folder_is_read() {
    let outer = tempfile::tempdir().unwrap();
    let file = "services: {a: {env_file: [../out/a.env, linked/a.env]}}";
    write(outer.path(), &[("in/compose.yaml", file), ("out/a.yaml", ""), ("out/a.env", "")]);
    let root = outer.path().join("in");
    for (target, link) in [
        ("../out", "linked"),
        ("../out/a.yaml", "a.yaml"),
        ("../out/a.env", ".env"),
        ("compose.yaml", "same.yaml"),
        (".", "loop"),
    ] {
        symlink(target, root.join(link)).unwrap();
    }
    assert_eq!(paths(&root), ["compose.yaml", "same.yaml"]);
    let warnings = walk(&root).unwrap().warnings;
    let files: Vec<_> = warnings.iter().map(|it| &*it.place.file).collect();
    assert_eq!(files, [".env", "a.yaml", "linked", "linked/a.env"]);
}

#[test]
fn a_file_over_the_limit_is_a_warning() {
    let root = tempfile::tempdir().unwrap();
    fs::File::create(root.path().join("big.yaml")).unwrap().set_len(33 << 20).unwrap();
    let warning = walk(root.path()).unwrap().warnings[0].to_string();
    assert_eq!(warning, "big.yaml: The file was left out: it is over 32 MiB.");
}

#[test]
fn an_ignored_file_is_named_only_if_nothing_else_deploys() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), &[(".gitignore", "local/"), ("local/compose.yaml", "services: {a: }")]);
    let warning = walk(root.path()).unwrap().warnings[0].to_string();
    assert!(warning.starts_with("local/compose.yaml: It was left out: a .gitignore"), "{warning}");
    write(root.path(), &[("main.tf", ""), ("api/appsettings.json", "{}")]);
    assert_eq!(walk(root.path()).unwrap().warnings, []);
    assert_eq!(paths(root.path()), ["api/appsettings.json", "main.tf"]);
}
