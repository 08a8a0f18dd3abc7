resource "terraform_data" "disk" {
  input = var.size
}
