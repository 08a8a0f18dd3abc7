resource "terraform_data" "read" {}

resource "terraform_data" "write" {}

resource "terraform_data" "list" {}

locals {
  policy_arns = [terraform_data.write.id, terraform_data.read.id, terraform_data.list.id]
}

resource "terraform_data" "attachment" {
  count            = length(local.policy_arns)
  triggers_replace = { policy_arn = local.policy_arns[count.index] }
}
