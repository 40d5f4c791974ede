use super::*;

const APP: &str = r#"
    variable "cached" { default = false }
    resource "aws_lambda_function" "api" {
      environment {
        variables = { TABLE = aws_dynamodb_table.notes.name, CACHE = one(aws_elasticache_cluster.hot[*].id) }
      }
    }
    resource "aws_dynamodb_table" "notes" {}
    resource "aws_elasticache_cluster" "hot" { count = var.cached ? 1 : 0 }"#;

#[test]
fn environments_are_drawn_once_with_all_that_any_deploys() {
    let system = scan(&[
        ("modules/app/main.tf", APP),
        (
            "envs/staging/main.tf",
            "module \"staging\" {\n source = \"../../modules/app\"\n cached = true\n}",
        ),
        ("envs/prod/main.tf", r#"module "notes" { source = "../../modules/app" }"#),
    ]);
    assert_eq!(links(&system), ["API -> Hot", "API -> Notes"]);
    assert_eq!(system.components.len(), 3);
    assert!(system.components.iter().all(|it| it.group.is_empty()));
}

#[test]
fn every_tfvars_file_is_an_environment() {
    let count = |files: &[_]| scan(&[&[("main.tf", APP)], files].concat()).components.len();
    assert_eq!(count(&[]), 2);
    assert_eq!(count(&[("terraform.tfvars", "cached = true")]), 3);
    assert_eq!(
        count(&[("terraform.tfvars", "cached = true"), ("a.auto.tfvars", "cached = false")]),
        2
    );
    assert_eq!(
        count(&[("env/a.tfvars", ""), ("env/b.tfvars.json", r#"{"cached": true, "a": "${A=1}"}"#)]),
        3
    );
}

#[test]
fn a_value_that_a_tool_fills_in_is_unknown() {
    let main = r#"resource "aws_sqs_queue" "jobs" { count = var.queued == "true" ? 1 : 0 }"#;
    let system = scan(&[("main.tf", main), ("main.tfvars.json", r#"{"queued": "${QUEUED=no}"}"#)]);
    assert_eq!(keys(&system), ["aws_sqs_queue.jobs"]);
}

#[test]
fn examples_are_drawn_only_when_nothing_else_is() {
    let top =
        scan(&[("main.tf", APP), ("examples/a/main.tf", r#"module "a" { source = "../.." }"#)]);
    assert_eq!(keys(&top), ["aws_lambda_function.api", "aws_dynamodb_table.notes"]);
    assert!(warnings(&top).concat().contains("examples"));

    let shown = scan(&[
        ("examples/app/main.tf", APP),
        ("examples/a/main.tf", r#"module "a" { source = "../app" }"#),
        ("examples/b/main.tf", r#"module "b" { source = "../app" }"#),
    ]);
    assert_eq!(
        keys(&shown),
        ["module.a.aws_lambda_function.api", "module.a.aws_dynamodb_table.notes"]
    );
}

#[test]
fn different_systems_with_one_address_stay_apart() {
    let function = r#"resource "aws_lambda_function" "this" {}"#;
    let system = scan(&[("billing/main.tf", function), ("orders/main.tf", function)]);
    assert_eq!(keys(&system), ["aws_lambda_function.this", "orders/aws_lambda_function.this"]);
    assert_eq!(system.components[1].group, "orders");
}

#[test]
fn a_repository_of_modules_is_drawn_as_its_example_wires_them() {
    let api = r#"
        variable "table" {}
        resource "aws_lambda_function" "api" {
          environment { variables = { TABLE = var.table } }
        }"#;
    let table = r#"
        resource "aws_dynamodb_table" "notes" {}
        output "name" { value = aws_dynamodb_table.notes.name }"#;
    for folder in ["modules/", ""] {
        let example = format!(
            r#"module "notes" {{ source = "../../{folder}table" }}
            module "api" {{
              source = "../../{folder}api"
              table = module.notes.name
            }}"#
        );
        let system = scan(&[
            (&format!("{folder}api/main.tf"), api),
            (&format!("{folder}table/main.tf"), table),
            ("examples/complete/main.tf", &example),
        ]);
        assert_eq!(links(&system), ["API -> Notes"]);
        assert_eq!((system.components.len(), system.warnings.len()), (2, 0));
    }
}
