module "server" {
  source = "./server"
  disks  = jsondecode(file("disks.json"))
}
