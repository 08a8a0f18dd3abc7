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
  for_each = toset(local.com_record_keys)
  input    = { name = local.validations[each.key].token, ttl = local.validations[each.key].ttl }
}

locals {
  com_record_keys = (
    var.enabled ? [for domain, record in local.validations : domain if endswith(domain, ".com")] : []
  )
}

resource "terraform_data" "check" {
  for_each = { for key, record in local.validations : key => record.token if record.ttl == 60 }
  input    = { record_id = each.value }
}

output "records" {
  value = [for key in local.com_record_keys : terraform_data.record[key].id]
}
