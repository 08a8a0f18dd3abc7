module "server" {
  source = "./server"
  count  = 2
}
