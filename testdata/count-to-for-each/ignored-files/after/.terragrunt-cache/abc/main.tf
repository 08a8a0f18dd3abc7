module "copy" {
  source = "../.."
  names = ["other"]
}
