use charrette_proto::diagram::v1::Kind;

use super::*;

pub const AWS: &str = include_str!("aws.tf");
pub const GOOGLE: &str = include_str!("google.tf");
pub const AZURE: &str = include_str!("azure.tf");

#[test]
fn aws_links_follow_wiring_policies_and_settings() {
    let system = scan_one(AWS);
    let expected = [
        "Placed ~> Shipping",
        "Ship -> Login Secret",
        "Ship -> Parcels",
        "Ship -> Receipts",
        "Shipping ~> Failed",
        "Shipping ~> Ship",
        "Shop -> Take Order",
        "Take Order -> Bedrock",
        "Take Order -> Prices",
        "Take Order ~> Placed",
    ];
    assert_eq!(links(&system), expected);
    assert_eq!(system.components.len(), 11, "no role, network or code bucket: {:?}", keys(&system));
    assert_eq!(warnings(&system), [""; 0]);
}

#[test]
fn a_registry_module_is_one_component_with_its_engine() {
    let system = scan_one(AWS);
    let database = system.components.iter().find(|it| it.key == "module.parcels").unwrap();
    assert_eq!((database.kind, database.technology.as_str()), (Kind::Database, "PostgreSQL"));
}

#[test]
fn a_link_has_the_line_of_its_reference_and_says_if_it_only_reads() {
    let system = scan_one(AWS);
    let to = |key: &str| system.links.iter().find(|it| it.to == key).unwrap();
    let line = |key| AWS.lines().nth(to(key).place.line as usize - 1).unwrap().trim();
    assert!(line("aws_sns_topic.placed").starts_with("TOPIC"));
    assert!(line("aws_s3_bucket.receipts").starts_with("resources"));
    assert_eq!(to("aws_dynamodb_table.prices").label, "reads");
    assert_eq!(to("aws_s3_bucket.receipts").label, "");
}

#[test]
fn a_shared_account_is_weak_evidence_and_none_where_a_setting_explains_it() {
    let expected = [
        "Edge -> Web",
        "Resizer -> Likes?",
        "Resizer -> Photos",
        "Uploads ~> Audit",
        "Uploads ~> Resizer",
        "Web -> Likes?",
        "Web ~> Uploads",
    ];
    let system = scan_one(GOOGLE);
    assert_eq!(links(&system), expected);
    assert!(!keys(&system).contains(&"google_compute_url_map.redirect"));
}

#[test]
fn an_azure_namespace_stands_for_its_queue_and_a_secret_for_its_value() {
    let system = scan_one(AZURE);
    let expected = [
        "Booking API ~> Bookings",
        "Bookings ~> Confirm",
        "Confirm -> Key Vault",
        "Confirm -> Trips",
        "Portal -> Booking API?",
    ];
    assert_eq!(links(&system), expected);
    assert_eq!(system.components.len(), 6, "{:?}", keys(&system));
    assert_eq!(system.components.iter().filter_map(|it| it.replicas).collect::<Vec<_>>(), [2]);
}

#[test]
fn three_tiers_are_joined_by_listeners_and_security_groups() {
    let system = scan_one(
        r#"
        resource "aws_lb" "public" {}
        resource "aws_lb_target_group" "app" {}
        resource "aws_lb_listener" "https" {
          load_balancer_arn = aws_lb.public.arn
          default_action { target_group_arn = aws_lb_target_group.app.arn }
        }
        resource "aws_autoscaling_group" "app" {
          target_group_arns = [aws_lb_target_group.app.arn]
          launch_template { id = aws_launch_template.app.id }
        }
        resource "aws_launch_template" "app" { vpc_security_group_ids = [aws_security_group.app.id] }
        resource "aws_db_instance" "ledger" { vpc_security_group_ids = [aws_security_group.db.id] }
        resource "aws_security_group" "app" {}
        resource "aws_security_group" "db" {
          ingress { security_groups = [aws_security_group.app.id] }
        }
        resource "aws_security_group_rule" "out" {
          type                     = "egress"
          security_group_id        = aws_security_group.db.id
          source_security_group_id = aws_security_group.app.id
        }"#,
    );
    assert_eq!(links(&system), ["App -> Ledger?", "Public -> App"]);
}

#[test]
fn a_data_source_is_the_resource_that_it_looks_up() {
    let system = scan_one(
        r#"
        resource "aws_sqs_queue" "jobs" {}
        data "aws_sqs_queue" "same" { name = aws_sqs_queue.jobs.name }
        data "aws_s3_bucket" "theirs" { bucket = "theirs" }
        data "aws_s3_bucket" "unused" { bucket = "unused" }
        resource "aws_lambda_function" "api" {
          environment { variables = { A = data.aws_sqs_queue.same.url, B = data.aws_s3_bucket.theirs.id } }
        }"#,
    );
    assert_eq!(links(&system), ["API -> Theirs", "API ~> Jobs"]);
    assert_eq!(system.components.len(), 3);
}

#[test]
fn names_come_from_labels_modules_and_technologies() {
    let layer = r#"
        resource "aws_sqs_queue" "orders" {}
        resource "aws_lambda_function" "orders" {}
        resource "aws_secretsmanager_secret" "db" {}
        resource "aws_secretsmanager_secret_rotation" "db" {
          secret_id           = aws_secretsmanager_secret.db.id
          rotation_lambda_arn = aws_lambda_function.orders.arn
        }
        resource "aws_dynamodb_table" "MyDynamoDBUsers" {}
        resource "aws_mq_broker" "mq" { engine_type = "RabbitMQ" }"#;
    let app = r#"resource "azurerm_container_app" "this" {
          template {
            container { image = "acme/todo-api-postgres:1" }
          }
        }"#;
    let root = r#"module "backend" { source = "./layer" }
        module "web_ui" { source = "./app" }"#;
    let system = scan(&[("main.tf", root), ("layer/main.tf", layer), ("app/main.tf", app)]);
    let names: Vec<_> = system.components.iter().map(|it| it.name.as_str()).collect();
    assert_eq!(
        names,
        ["Orders Queue", "Orders Function", "DB Secret", "DynamoDB Users", "RabbitMQ", "Web UI"]
    );
    assert_eq!(system.components[5].technology, "Container Apps");
}

#[test]
fn an_openapi_body_lends_its_roles_to_the_gateway() {
    let system = scan_one(
        r#"
        resource "aws_api_gateway_rest_api" "public" {
          body = jsonencode({ paths = { "/pets" = { post = {
            x-amazon-apigateway-integration = { credentials = aws_iam_role.gateway.arn }
          } } } })
        }
        resource "aws_iam_role" "gateway" {
          managed_policy_arns = ["arn:aws:iam::aws:policy/AmazonDynamoDBFullAccess"]
        }
        resource "aws_dynamodb_table" "pets" {}
        module "layer" {
          source       = "terraform-aws-modules/lambda/aws"
          create_layer = true
        }"#,
    );
    assert_eq!(links(&system), ["Public -> Pets?"]);
    assert_eq!(system.components.len(), 2);
}

#[test]
fn application_insights_is_drawn_if_something_reports_to_it() {
    let system = scan_one(
        r#"resource "azurerm_application_insights" "usage" {}
        resource "azurerm_application_insights" "spare" {}
        resource "azurerm_linux_function_app" "resize" {
          site_config { application_insights_key = azurerm_application_insights.usage.instrumentation_key }
        }"#,
    );
    assert_eq!(links(&system), ["Resize -> Usage"]);
    assert_eq!(system.components.len(), 2);
}
