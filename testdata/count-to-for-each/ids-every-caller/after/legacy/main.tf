module "storage" {
  source     = "../modules/storage"
  subnet_ids = { for id in ["subnet-0f", "subnet-0a"] : id => id }
}
