module "users" {
  source = "../.."
  names  = ["zoe", "ian"]
}
