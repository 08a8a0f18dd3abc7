variable "subnet_ids" {
  type = list(string)
}

variable "subnet_keys" {
  description = "A key for each item in subnet_ids, known when planning."
  type        = list(string)
}

resource "terraform_data" "node" {
  for_each = zipmap(var.subnet_keys, var.subnet_ids)
  input    = { subnet_id = each.value }
}

resource "terraform_data" "control_plane" {
  input = { subnet_id = var.subnet_ids[0] }
}

output "node_ids" {
  value = [for key in var.subnet_keys : terraform_data.node[key].id]
}
