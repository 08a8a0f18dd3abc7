variable "names" {
  type = list(string)
}

module "queues" {
  source = "../modules/queues"
  names  = var.names
}
