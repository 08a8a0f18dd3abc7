locals {
  disks = ["scratch"]
}

module "app" {
  names = ["scratch"]
}
