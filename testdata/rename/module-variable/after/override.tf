module "a" {
  gibs = 3
}
