module "disks" {
  source = "../"
  disks  = ["logs", "data"]
}
