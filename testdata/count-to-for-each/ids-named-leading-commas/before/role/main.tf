variable "policy_arns" {
  description = "A list of policy ARNs to attach."
  type        = list(string)
}

resource "terraform_data" "attachment" {
  count            = length(var.policy_arns)
  triggers_replace = { policy_arn = var.policy_arns[count.index] }
}
