resource "terraform_data" "read" {}

resource "terraform_data" "write" {}

resource "terraform_data" "audit" {
  count = var.is_audited ? 1 : 0
}

variable "is_audited" {
  default = true
}

locals {
  policy_arns = {
    read                 = terraform_data.read.id, # for the dashboards
    "arn:aws:iam::admin" = "arn:aws:iam::admin",
    audit                = terraform_data.audit[0].id,
  }
}

resource "terraform_data" "attachment" {
  for_each         = { for key, value in local.policy_arns : key => value if var.is_audited }
  triggers_replace = { policy_arn = each.value }
}

module "role" {
  source      = "./role"
  policy_arns = { write = terraform_data.write.id, read = terraform_data.read.id }
}

module "empty_role" {
  source = "./role"
}
