variable "enabled" {
  type    = bool
  default = true
}

resource "terraform_data" "certificate" {}

locals {
  validations = {
    "a.example.com" = { token = "a-${terraform_data.certificate.id}", ttl = 60 }
    "b.example.com" = { token = "b-${terraform_data.certificate.id}", ttl = "auto" }
    "c.example.com" = { token = "c-${terraform_data.certificate.id}", ttl = 60 }
    "example.org"   = { token = "d-${terraform_data.certificate.id}", ttl = 60 }
  }
  com_records = [for domain, record in local.validations : record if endswith(domain, ".com")]
  record_ids  = [for record in local.validations : record.token if record.ttl == 60]
}

resource "terraform_data" "record" {
  count = var.enabled ? length(local.com_records) : 0
  input = { name = local.com_records[count.index].token, ttl = local.com_records[count.index].ttl }
}

resource "terraform_data" "check" {
  count = length(local.record_ids)
  input = { record_id = local.record_ids[count.index] }
}

output "records" {
  value = terraform_data.record[*].id
}
