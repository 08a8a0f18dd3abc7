module "store" {
  source = "../store"
}

output "store" {
  value = module.store
}
