variable "subnet_ids" {
  type = list(string)
}

resource "terraform_data" "node" {
  count = length(var.subnet_ids)
  input = { subnet_id = var.subnet_ids[count.index] }
}

resource "terraform_data" "control_plane" {
  input = { subnet_id = var.subnet_ids[0] }
}

output "node_ids" {
  value = terraform_data.node[*].id
}
