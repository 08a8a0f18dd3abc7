module "storage" {
  source = "../storage"
  disks  = ["logs", "data"]
}
