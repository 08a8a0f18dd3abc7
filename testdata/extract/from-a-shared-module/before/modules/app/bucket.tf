resource "terraform_data" "bucket" {
  for_each = toset(["logs"])
  input    = var.name
}
