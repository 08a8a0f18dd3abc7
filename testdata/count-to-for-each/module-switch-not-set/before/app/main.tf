variable "names" {
  type = list(string)
}

resource "terraform_data" "disk" {
  count            = length(var.names)
  triggers_replace = var.names[count.index]
}
