use super::*;

/// Whether a resource with this `count` is drawn.
fn is_drawn(count: &str) -> bool {
    let system = scan_one(&format!(
        r#"
        variable "unset" {{}}
        variable "off" {{ default = false }}
        variable "apps" {{ default = {{ a = {{ on = true }}, b = {{ on = false }} }} }}
        locals {{ env = "dev" }}
        resource "aws_sqs_queue" "always" {{}}
        resource "aws_sqs_queue" "maybe" {{
          count = {count}
        }}"#
    ));
    assert_eq!(warnings(&system).iter().find(|it| it.starts_with("main.tf")), None, "{count}");
    system.components.len() == 2
}

#[test]
fn what_is_decided_to_be_absent_is_not_drawn() {
    for count in [
        "0",
        "var.off ? 1 : 0",
        "var.unset && var.off ? 1 : 0",
        r#"local.env != "dev" ? 1 : 0"#,
        "1 + 2 * 3 - 7",
        "-1.5e0 + 3 / 2",
        "(\n!var.off # why\n ? 0\n : 1\n)",
        r#"contains(["prod", "qa"], lower("DEV")) ? 1 : 0"#,
        "length([for name, app in var.apps : name if app.on]) - 1",
        "length({ for app in values(var.apps) : \"all\" => app... }) - 1",
        "try(var.apps.c.on, false) ? 1 : 0",
        r#"lookup(merge(var.apps, { a = { on = false } }), "a", null)["on"] ? 1 : 0"#,
        "values(var.apps)[*].on[1] ? 1 : 0",
        r#""%{ if var.off }x%{ else }${local.env}%{ endif }" == format("%sv", "de") ? 0 : 1"#,
        r#""%{ for c in ["$${", "\u00e9"] ~}${c}%{ endfor }" == "$${é" ? 0 : 1"#,
        r#"length(compact(concat([[""], [null]]...)))"#,
    ] {
        assert!(!is_drawn(count), "{count}");
    }
}

#[test]
fn what_may_exist_is_drawn() {
    for count in [
        "3",
        "var.unset",
        "var.unset ? 1 : 0",
        "var.unset || var.off ? 1 : 0",
        r#"var.unset == "" ? 0 : 1"#,
        "try(var.unset.on, false) ? 1 : 0",
        "length(data.aws_subnets.all.ids)",
        "provider::time::parse(1).day",
    ] {
        assert!(is_drawn(count), "{count}");
    }
}

const SERVICE: &str = r#"
    variable "env" { default = {} }
    resource "aws_ecs_task_definition" "this" {
      container_definitions = jsonencode([{ environment = [for k, v in var.env : { name = k, value = v }] }])
    }
    resource "aws_ecs_service" "this" { task_definition = aws_ecs_task_definition.this.arn }
    output "url" { value = "http://${aws_ecs_service.this.name}" }"#;

#[test]
fn values_pass_through_modules_that_need_one_another() {
    let root = r#"module "web" {
          source = "./modules/service"
          env    = { API = module.api["eu"].url }
        }
        module "api" {
          source   = "./modules/service"
          for_each = toset(["eu", "us"])
          env      = { WEB = module.web.url }
        }"#;
    let system = scan(&[("main.tf", root), ("modules/service/main.tf", SERVICE)]);
    assert_eq!(
        keys(&system),
        ["module.web.aws_ecs_service.this", "module.api.aws_ecs_service.this"]
    );
    assert_eq!(links(&system), ["API -> Web", "Web -> API"]);
    assert_eq!(system.links[0].place, crate::Place::new("main.tf", 3));
    assert_eq!(system.components[1].responsibility, "Stands for 2 instances.");
    assert_eq!(warnings(&system), [""; 0]);
}

#[test]
fn json_syntax_and_overrides_are_read() {
    let json = r#"{"resource": {
        "aws_sqs_queue": {"jobs": {}, "old": {}},
        "aws_lambda_function": [{"api": {
          "environment": {"variables":
            {"QUEUE": "${aws_sqs_queue.jobs.url}"}}}}]}}"#;
    let overrides = r#"resource "aws_sqs_queue" "old" { count = 0 }"#;
    let system = scan(&[("a_override.tf", overrides), ("main.tf.json", json)]);
    assert_eq!(links(&system), ["API ~> Jobs"]);
    assert_eq!((system.components.len(), system.links[0].place.line), (2, 5));
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let saved = format!("\u{feff}{}", clouds::AWS.replace('\n', "\r\n").replace("  ", "\t"));
    let utf16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(scan_one(&saved), scan_one(clouds::AWS));
    assert_eq!(crate::scan(&Files::from_iter([("main.tf", &utf16[..])])), scan_one(clouds::AWS));
}

#[test]
fn a_broken_file_is_a_warning_with_its_line_and_the_rest_is_drawn() {
    for (text, line, cause) in [
        ("a = 1\nb = \"hunter2\nc = 3", 2, "a string is not closed"),
        ("\n\nb = <<EOT\nhunter2\n", 3, "a heredoc is not closed"),
        ("locals {\n a = \"hunter2\"\n", 1, "a block is not closed"),
        ("a = [\n\"hunter2\" 2]", 2, "`]` was expected"),
        ("a = hunter2 hunter2", 1, "a new line was expected"),
    ] {
        let system =
            scan(&[("bad.tf", text), ("main.tf", r#"resource "aws_sqs_queue" "jobs" {}"#)]);
        assert_eq!(keys(&system), ["aws_sqs_queue.jobs"]);
        assert_eq!(system.warnings[0], crate::Warning::unreadable("bad.tf", line, cause));
    }
}

#[test]
fn no_value_reaches_the_result() {
    let system = scan(&[
        ("terraform.tfvars", r#"secret = "hunter2""#),
        (
            "main.tf",
            r#"
            resource "aws_db_instance" "this" {
              for_each   = toset([var.secret])
              identifier = var.secret
              engine     = var.secret
            }
            resource "google_cloud_run_v2_service" "this" {
              name = var.secret
              template {
                containers { image = var.secret }
              }
            }
            module "billing" {
              source = "git::https://me:hunter2@git.example/acme/billing.git?token=hunter2"
              url    = "postgres://me:${var.secret}@${aws_db_instance.this[var.secret].address}"
            }"#,
        ),
    ]);
    assert_eq!(links(&system), ["Billing -> RDS?"]);
    assert!(!format!("{system:?}").to_lowercase().contains("hunter2"));
}
