module "platform" {
  source = "./modules/platform"
  queues = ["orders", "mail"]
}

output "queues" {
  value = module.platform.names
}
