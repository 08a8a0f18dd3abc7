variable "cidrs" {
  type = list(string)
}

resource "terraform_data" "subnet" {
  count = length(var.cidrs)
  input = { cidr_block = var.cidrs[count.index] }
}

output "subnet_ids" {
  value = terraform_data.subnet[*].id
}
