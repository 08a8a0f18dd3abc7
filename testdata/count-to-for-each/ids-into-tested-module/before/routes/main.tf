variable "subnet_ids" {
  type = list(string)
}

resource "terraform_data" "association" {
  count = length(var.subnet_ids)
  input = var.subnet_ids[count.index]
}
