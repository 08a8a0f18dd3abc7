resource "terraform_data" "disks" {
  input = [{}]
}

module "server" {
  source = "./server"
  disks  = terraform_data.disks.input
}
