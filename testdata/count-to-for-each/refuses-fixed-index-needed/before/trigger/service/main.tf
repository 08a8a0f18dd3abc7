variable "names" {
  type = list(string)
}

resource "terraform_data" "config" {
  count = length(var.names)
  input = { name = var.names[count.index] }
}

resource "terraform_data" "restart" {
  lifecycle {
    replace_triggered_by = [terraform_data.config[0]]
  }
}
