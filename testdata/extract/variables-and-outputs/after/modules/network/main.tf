locals {
  # Only the subnets read these.
  labels = { tier = "private", owner = var.prefix }
}

# One for each zone.
resource "terraform_data" "subnet" {
  for_each = var.enabled ? var.zones : {}
  input    = { vpc = var.vpc_ids[0], size = each.value.size, labels = local.labels, token = var.token }
} # Keep them private.

resource "terraform_data" "gateway" {
  count            = length(var.vpc_ids)
  triggers_replace = [var.local_version, var.ports, "${var.base_path}/policy.txt"]
  input            = <<-EOT
    ${try(var.vpc_ids[0], "none")}
      ${file("${var.base_path}/policy.txt")}
  EOT

  depends_on = [var.account]

  provisioner "local-exec" {
    when    = destroy
    command = "test -f ${path.root}/policy.txt && echo ${self.id}"
  }
}

resource "terraform_data" "route" {
  input = terraform_data.gateway[*].id
}
