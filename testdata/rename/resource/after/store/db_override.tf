resource "terraform_data" "primary" {
  count = 2
}
