variable "enabled" {
  description = "Whether to make the network"
  type        = bool
  default     = true
}

variable "zones" {
  type = map(object({
    size = optional(number, 24) # a prefix length
  }))
  default = { a = {}, b = { size = 26 } }
}

variable "token" {
  type      = string
  default   = "secret"
  sensitive = true
}

locals {
  prefix = "app-${terraform.workspace}"
  # Only the subnets read these.
  labels  = { tier = "private", owner = local.prefix }
  version = 3

  ports = [80, 443]
}

resource "terraform_data" "account" {}

resource "terraform_data" "vpc" {
  count = var.enabled ? 1 : 0
  input = [local.prefix, local.version, local.ports]
}

# One for each zone.
resource "terraform_data" "subnet" {
  for_each = var.enabled ? var.zones : {}
  input    = { vpc = terraform_data.vpc[0].id, size = each.value.size, labels = local.labels, token = var.token }
} # Keep them private.

resource "terraform_data" "gateway" {
  count            = length(terraform_data.vpc)
  triggers_replace = [local.version, local.ports, "${path.module}/policy.txt"]
  input            = <<-EOT
    ${try(terraform_data.vpc[0].id, "none")}
      ${file("${path.module}/policy.txt")}
  EOT

  depends_on = [terraform_data.account]

  provisioner "local-exec" {
    when    = destroy
    command = "test -f ${path.module}/policy.txt && echo ${self.id}"
  }
}

resource "terraform_data" "route" {
  input = terraform_data.gateway[*].id
}

resource "terraform_data" "server" {
  for_each = terraform_data.subnet
  input    = [each.value.id, terraform_data.subnet[each.key].id, terraform_data.gateway.0.id]

  depends_on = [terraform_data.route]
}
