variable "is_public" {
  default = true
}

resource "terraform_data" "certificate" {}

locals {
  domains = ["b.example.com", "c.example.com", "a.example.org"]
  tokens  = var.is_public ? { for domain in local.domains : domain => "${domain}-${terraform_data.certificate.id}" } : {}
  records = [for domain, token in local.tokens : token if endswith(domain, ".com")]
}

resource "terraform_data" "record" {
  for_each         = { for domain, token in local.tokens : domain => token if endswith(domain, ".com") }
  triggers_replace = { name = each.value }
}
