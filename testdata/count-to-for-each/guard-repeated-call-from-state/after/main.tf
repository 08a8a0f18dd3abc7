variable "disks" {
  type = list(string)
}

module "app" {
  source   = "./app"
  for_each = toset(["eu", "us"])
  names    = var.disks
}
