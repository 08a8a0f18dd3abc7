variable "names" {
  default = ["web", "api"]
}

variable "spot" {
  default = true
}

resource "terraform_data" "spot" {
  count = var.spot ? length(var.names) : 0
  input = var.names[count.index]
}

resource "terraform_data" "reserved" {
  count = var.spot ? 0 : length(var.names)
  input = var.names[count.index]
}

resource "terraform_data" "address" {
  count = length(var.names)
  input = var.spot ? terraform_data.spot[count.index].id : terraform_data.reserved[count.index].id
}

resource "terraform_data" "alarm" {
  count = length(var.names)
  input = element(concat(terraform_data.spot[*].id, terraform_data.reserved[*].id), count.index)
}
