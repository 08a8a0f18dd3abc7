variable "queues" {
  type = list(string)
}

module "app" {
  source = "../queues"
  names  = [for queue in var.queues : "app-${queue}"]
}

module "system" {
  source = "../queues"
  names  = ["dead-letter", "audit"]
}

output "names" {
  value = concat(module.app.names, module.system.names)
}
