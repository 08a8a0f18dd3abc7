module "storage" {
  source     = "../modules/storage"
  subnet_ids = ["subnet-0f", "subnet-0a"]
}
