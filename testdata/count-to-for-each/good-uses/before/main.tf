variable "create" {
  type    = bool
  default = true
}

variable "replicas" {
  type    = number
  default = 3
}

variable "zones" {
  type    = list(string)
  default = ["eu-west-1a", "eu-west-1b"]
}

variable "domains" {
  type    = list(string)
  default = ["example.org", "example.com"]
}

resource "terraform_data" "bastion" {
  count = var.create ? 1 : 0
}

resource "terraform_data" "bastion_address" {
  count = length(terraform_data.bastion)
  input = terraform_data.bastion[count.index].id
}

resource "terraform_data" "certificate" {
  count = length(var.domains) > 0 ? 1 : 0
  input = var.domains[count.index]
}

resource "terraform_data" "worker" {
  count = var.replicas
  input = { name = "worker-${count.index}", availability_zone = element(var.zones, count.index) }
}

resource "terraform_data" "worker_disk" {
  count = var.replicas
  input = terraform_data.worker[count.index].id
}

# tfmod-ignore: count-to-for-each # goes away with the old zone
resource "terraform_data" "redirect" {
  count = length(var.domains)
  input = { name = var.domains[count.index] }
}
