resource "terraform_data" "this" {
  input = path.module
}
