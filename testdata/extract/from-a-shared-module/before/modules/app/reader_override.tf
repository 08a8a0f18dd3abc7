resource "terraform_data" "reader" {
  input = terraform_data.bucket["logs"].id
}
