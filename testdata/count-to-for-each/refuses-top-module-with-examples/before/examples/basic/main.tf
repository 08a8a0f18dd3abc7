module "disks" {
  source = "../.."
  disks  = ["logs"]
}
