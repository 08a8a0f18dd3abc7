resource "terraform_data" "read" {}

resource "terraform_data" "write" {}

resource "terraform_data" "audit" {
  count = var.is_audited ? 1 : 0
}

variable "is_audited" {
  default = true
}

locals {
  policy_arns = [
    terraform_data.read.id, # for the dashboards
    "arn:aws:iam::admin",
    terraform_data.audit[0].id,
  ]
}

resource "terraform_data" "attachment" {
  count            = var.is_audited ? length(local.policy_arns) : 0
  triggers_replace = { policy_arn = local.policy_arns[count.index] }
}

module "role" {
  source      = "./role"
  policy_arns = [terraform_data.write.id, terraform_data.read.id]
}

module "empty_role" {
  source = "./role"
}
