variable "stage" {}
variable "db_password" { default = "s3cr3t-value" }

resource "aws_apigatewayv2_api" "shop" {}

resource "aws_apigatewayv2_integration" "orders" {
  api_id          = aws_apigatewayv2_api.shop.id
  integration_uri = aws_lambda_alias.live.invoke_arn
}

resource "aws_lambda_alias" "live" {
  function_name = aws_lambda_function.take_order.function_name
}

resource "aws_lambda_function" "take_order" {
  role      = aws_iam_role.take_order.arn
  s3_bucket = aws_s3_bucket.code.id
  environment {
    variables = {
      TOPIC       = aws_sns_topic.placed.arn
      CORS_ORIGIN = aws_s3_bucket.receipts.website_endpoint
      PASSWORD    = var.db_password
    }
  }
}

resource "aws_iam_role" "take_order" {}

resource "aws_iam_role_policy" "take_order" {
  role   = aws_iam_role.take_order.id
  policy = <<-JSON
    {"Statement": [
      {"Action": ["dynamodb:GetItem", "dynamodb:Query"], "Resource": "arn:aws:dynamodb:*:*:table/prices-${var.stage}"},
      {"Action": "bedrock:InvokeModel", "Resource": "*"},
      {"Action": "logs:PutLogEvents", "Resource": "arn:aws:logs:*:*:${aws_lambda_function.ship.function_name}"},
      {"Effect": "Deny", "Action": "s3:*", "Resource": ${jsonencode([aws_s3_bucket.receipts.arn])}}
    ]}
  JSON
}

resource "aws_dynamodb_table" "prices" { name = "prices-${var.stage}" }
resource "aws_s3_bucket" "code" {}
resource "aws_s3_bucket" "receipts" {}
resource "aws_sns_topic" "placed" {}
resource "aws_sqs_queue" "failed" {}

resource "aws_sqs_queue" "shipping" {
  redrive_policy = jsonencode({ deadLetterTargetArn = aws_sqs_queue.failed.arn })
}

resource "aws_sns_topic_subscription" "shipping" {
  topic_arn = aws_sns_topic.placed.arn
  endpoint  = aws_sqs_queue.shipping.arn
}

resource "aws_lambda_event_source_mapping" "shipping" {
  event_source_arn = aws_sqs_queue.shipping.arn
  function_name    = aws_lambda_function.ship.arn
}

resource "aws_lambda_function" "ship" {
  role = aws_iam_role.ship.arn
  environment {
    variables = {
      QUEUE    = aws_sqs_queue.shipping.url
      DATABASE = aws_secretsmanager_secret.login.arn
    }
  }
}

resource "aws_iam_role" "ship" {}
resource "aws_iam_policy" "ship" { policy = data.aws_iam_policy_document.ship.json }

resource "aws_iam_role_policy_attachment" "ship" {
  role       = aws_iam_role.ship.name
  policy_arn = aws_iam_policy.ship.arn
}

data "aws_iam_policy_document" "ship" {
  statement {
    actions   = ["s3:PutObject"]
    resources = ["${aws_s3_bucket.receipts.arn}/*"]
  }
}

resource "aws_secretsmanager_secret" "login" {}

resource "aws_secretsmanager_secret_version" "login" {
  secret_id     = aws_secretsmanager_secret.login.id
  secret_string = jsonencode({ host = module.parcels.db_instance_address, password = var.db_password })
}

module "parcels" {
  source = "terraform-aws-modules/rds/aws"
  engine = "postgres"
}

module "vpc" {
  source = "terraform-aws-modules/vpc/aws"
}
