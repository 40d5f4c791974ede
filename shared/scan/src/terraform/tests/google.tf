resource "google_compute_url_map" "edge" {
  default_service = google_compute_backend_service.web.id
}

resource "google_compute_url_map" "redirect" {}

resource "google_compute_backend_service" "web" {
  backend { group = google_compute_region_network_endpoint_group.web.id }
}

resource "google_compute_region_network_endpoint_group" "web" {
  cloud_run { service = google_cloud_run_v2_service.web.name }
}

resource "google_service_account" "apps" {}

resource "google_cloud_run_v2_service" "web" {
  template {
    service_account = google_service_account.apps.email
    containers {
      dynamic "env" {
        for_each = { TOPIC = google_pubsub_topic.uploads.id }
        content {
          name  = env.key
          value = env.value
        }
      }
    }
  }
}

resource "google_cloud_run_v2_service" "resizer" {
  template {
    service_account = google_service_account.apps.email
    volumes {
      cloud_sql_instance { instances = [google_sql_database_instance.photos.connection_name] }
    }
  }
}

resource "google_project_iam_member" "apps" {
  for_each = toset(["roles/cloudsql.client", "roles/datastore.user"])
  role     = each.key
  member   = "serviceAccount:${google_service_account.apps.email}"
}

resource "google_firestore_database" "likes" {}
resource "google_sql_database_instance" "photos" { database_version = "MYSQL_8_0" }
resource "google_pubsub_topic" "uploads" {}

resource "google_pubsub_subscription" "resize" {
  topic = google_pubsub_topic.uploads.name
  push_config { push_endpoint = "${google_cloud_run_v2_service.resizer.uri}/push" }
}

resource "google_pubsub_subscription" "audit" { topic = google_pubsub_topic.uploads.name }

resource "google_cloudfunctions2_function" "audit" {
  service_config {
    environment_variables = { SUBSCRIPTION = google_pubsub_subscription.audit.id }
  }
}
