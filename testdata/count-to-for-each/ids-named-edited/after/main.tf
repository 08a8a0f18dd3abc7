resource "terraform_data" "read" {}

resource "terraform_data" "write" {}

resource "terraform_data" "list" {}

locals {
  policy_arns = { read = terraform_data.read.id, list = terraform_data.list.id }
}

resource "terraform_data" "attachment" {
  for_each         = local.policy_arns
  triggers_replace = { policy_arn = each.value }
}
