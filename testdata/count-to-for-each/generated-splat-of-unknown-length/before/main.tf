variable "services" {
  default = ["web", "db"]
}

# tfmod-ignore: count-to-for-each
resource "terraform_data" "service" {
  count = length(var.services)
  input = { name = var.services[count.index] }
}

module "access" {
  source     = "./unit"
  count      = length(terraform_data.service[*].id)
  service_id = terraform_data.service[count.index].id
}
