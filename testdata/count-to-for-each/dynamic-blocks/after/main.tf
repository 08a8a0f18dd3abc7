locals {
  groups = [
    { name = "web", ports = [443, 80] },
    { name = "db", ports = [5432] },
  ]
}

resource "aws_security_group" "this" {
  for_each = { for group in local.groups : group.name => group }
  name     = each.value.name

  dynamic "ingress" {
    for_each = each.value.ports

    content {
      description = "${each.value.name} on ${ingress.value}"
      from_port   = ingress.value
      to_port     = ingress.value
      protocol    = "tcp"
      cidr_blocks = ["10.0.0.0/8"]
    }
  }
}

output "ids" {
  value = [for group in local.groups : aws_security_group.this[group.name].id]
}
