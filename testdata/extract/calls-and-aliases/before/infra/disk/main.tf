resource "terraform_data" "this" {
  input = path.module
}

output "path" {
  value = terraform_data.this.output
}
