//! What came from a file that was not read is unknown, and a check says so.

use super::*;

#[test]
fn a_file_that_is_still_named_but_missing_removes_nothing() {
    let with =
        |setting| format!("services:\n  api: {{image: x/api, {setting}}}\n  db: {{image: x/db}}\n");
    let included = format!("include: [more.yaml]\n{}", with("init: true"));
    let (variables, worker) = ("DB_HOST=db", deployment("", "worker", "x/worker", ""));
    for (main, text, named, content) in [
        ("compose.yaml", with("env_file: api.env"), "api.env", variables),
        (
            "compose.yaml",
            with("env_file: [{path: api.env, required: false}]"),
            "api.env",
            variables,
        ),
        (
            "compose.yaml",
            with("volumes: ['./a.conf:/etc/nginx/a.conf']"),
            "a.conf",
            "proxy_pass http://db;",
        ),
        ("compose.yaml", included, "more.yaml", "services: {worker: {image: x/worker}}"),
        ("kustomization.yaml", "resources: [base.yaml, more.yaml]".into(), "more.yaml", &worker),
    ] {
        let base = deployment("", "base", "x/base", "");
        let repository = Repository::of(&[(main, &text), (named, content), ("base.yaml", &base)]);
        repository.remove(named);
        let out = repository.succeed("check design.json");
        assert!(out.ends_with(&format!("the check did not read {named}.\n")), "{text}: {out}");
        assert_eq!(repository.succeed("scan --update design.json"), "Already up to date.\n");

        repository.remove(main);
        repository.write("compose.yaml", &with("init: true"));
        assert!(repository.run("check design.json").out.contains("gone"), "{text}");
    }
}

#[test]
fn a_file_that_is_moved_and_broken_keeps_its_components_and_no_others() {
    let [mailer, cron] = ["mailer", "cron"].map(|name| deployment("", name, "x/y", ""));
    for path in ["deploy/compose.yaml", "docker-compose.yml"] {
        let repository = Repository::of(&[
            ("compose.yaml", SHOP),
            ("mailer.yaml", &mailer),
            ("cron.yaml", &cron),
        ]);
        repository.remove("compose.yaml");
        repository.remove("cron.yaml");
        repository.write(path, &SHOP.replace("  db", "\tdb"));
        let design = repository.update();
        assert_eq!(labels(&design), ["api", "db", "mailer", "web"], "{path}");
        assert_eq!(links(&design), ["api>db", "web>api"]);
    }
}

#[test]
fn a_check_that_could_not_read_a_file_passes_and_says_so() {
    let repository = Repository::scanned();
    assert_eq!(repository.succeed("check design.json"), "design.json is up to date.\n");
    repository.write("new.yaml", "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: new\n");
    assert_eq!(
        repository.succeed("check design.json"),
        "design.json shows no drift, but the check did not read new.yaml.\n"
    );
    let report: Value = repository.succeed("check design.json --json").parse().unwrap();
    assert_eq!((&report["drifted"], &report["unread"]), (&json!(false), &json!(["new.yaml"])));
    assert!(report["warnings"][0].as_str().unwrap().starts_with("new.yaml:"), "{report}");
}

#[test]
fn terraform_roots_past_the_limit_keep_their_components() {
    let repository = Repository::of(&[("last/main.tf", r#"resource "aws_sqs_queue" "mail" {}"#)]);
    for number in 0..500 {
        let table = r#"resource "aws_dynamodb_table" "orders" {}"#;
        repository.write(&format!("a{number}/main.tf"), table);
    }
    let updated = repository.run("scan --update design.json");
    assert!(updated.err.contains("Only the first 500"), "{}", updated.err);
    assert!(repository.read("design.json").contains(r#""key": "aws_sqs_queue.mail""#));
}
