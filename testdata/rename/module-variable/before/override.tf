module "a" {
  size = 3
}
