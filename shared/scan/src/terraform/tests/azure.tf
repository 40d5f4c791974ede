resource "azurerm_servicebus_namespace" "bus" {}
resource "azurerm_servicebus_queue" "bookings" { namespace_id = azurerm_servicebus_namespace.bus.id }
resource "azurerm_cosmosdb_account" "trips" {}
resource "azurerm_storage_account" "runtime" {}
resource "azurerm_key_vault" "vault" {}

resource "azurerm_key_vault_secret" "trips" {
  key_vault_id = azurerm_key_vault.vault.id
  value        = azurerm_cosmosdb_account.trips.primary_key
}

resource "azurerm_linux_web_app" "portal" {
  app_settings = { API = "http://booking-api/v1", PAYMENTS = "https://confirm.example.com" }
}

resource "azurerm_container_app" "booking_api" {
  name = "booking-api"
  template {
    min_replicas = 2
    container {
      env {
        name  = "BUS"
        value = azurerm_servicebus_namespace.bus.endpoint
      }
      env {
        name  = "REGION"
        value = azurerm_cosmosdb_account.trips.location
      }
    }
  }
}

resource "azurerm_linux_function_app" "confirm" {
  name                 = "confirm"
  storage_account_name = azurerm_storage_account.runtime.name
  app_settings = {
    BUS   = azurerm_servicebus_namespace.bus.endpoint
    TRIPS = "@Microsoft.KeyVault(SecretUri=${azurerm_key_vault_secret.trips.id})"
  }
}

resource "azurerm_role_assignment" "confirm" {
  scope                = azurerm_servicebus_queue.bookings.id
  role_definition_name = "Azure Service Bus Data Receiver"
  principal_id         = azurerm_linux_function_app.confirm.identity[0].principal_id
}
