variable "regions" {
  type    = set(string)
  default = ["eu"]
}

variable "env" {
  type    = string
  default = "dev"
}

variable "size" {
  type    = number
  default = 1
}

module "storage" {
  source   = "./storage"
  for_each = var.regions
  disks    = [{ name = "${var.env}-logs", size = var.size }]
}
