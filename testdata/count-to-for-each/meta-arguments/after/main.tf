locals {
  services = ["web", "api"]
}

resource "terraform_data" "config" {
  for_each = toset(local.services)
  input    = { name = each.value }
}

resource "terraform_data" "service" {
  for_each = toset(local.services)
  input    = { name = each.value }

  lifecycle {
    replace_triggered_by = [terraform_data.config[each.key].output]
  }
}

resource "terraform_data" "smoke_test" {
  depends_on = [terraform_data.service["api"], terraform_data.config]

  lifecycle {
    replace_triggered_by = [terraform_data.config["web"]]
  }
}

output "ready" {
  value      = true
  depends_on = [terraform_data.service["web"]]
}
