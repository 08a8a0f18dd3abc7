locals {
  groups = [
    { name = "web", ports = [443, 80] },
    { name = "db", ports = [5432] },
  ]
}

resource "aws_security_group" "this" {
  count = length(local.groups)
  name  = local.groups[count.index].name

  dynamic "ingress" {
    for_each = local.groups[count.index].ports

    content {
      description = "${local.groups[count.index].name} on ${ingress.value}"
      from_port   = ingress.value
      to_port     = ingress.value
      protocol    = "tcp"
      cidr_blocks = ["10.0.0.0/8"]
    }
  }
}

output "ids" {
  value = aws_security_group.this[*].id
}
