resource "terraform_data" "read" {}

resource "terraform_data" "write" {}

locals {
  policy_arns = [terraform_data.write.id, terraform_data.read.id]
}

resource "terraform_data" "attachment" {
  count            = length(local.policy_arns)
  triggers_replace = { policy_arn = local.policy_arns[count.index] }
}

output "first_policy" {
  value = local.policy_arns[0]
}
