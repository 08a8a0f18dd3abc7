locals {
  services = ["web", "api"]
}

resource "terraform_data" "config" {
  count = length(local.services)
  input = { name = local.services[count.index] }
}

resource "terraform_data" "service" {
  count = length(local.services)
  input = { name = local.services[count.index] }

  lifecycle {
    replace_triggered_by = [terraform_data.config[count.index].output]
  }
}

resource "terraform_data" "smoke_test" {
  depends_on = [terraform_data.service[1], terraform_data.config]

  lifecycle {
    replace_triggered_by = [terraform_data.config[0]]
  }
}

output "ready" {
  value      = true
  depends_on = [terraform_data.service[0]]
}
