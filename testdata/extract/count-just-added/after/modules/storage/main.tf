resource "terraform_data" "disk" {
  count = 1
  input = "data"
}
