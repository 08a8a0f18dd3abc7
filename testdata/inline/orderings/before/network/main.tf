resource "terraform_data" "vpc" { input = "empty.json" }

resource "terraform_data" "range" {
  depends_on = [terraform_data.vpc]
}

output "vpc_id" {
  value      = terraform_data.vpc.id
  depends_on = [terraform_data.range]
}

output "state_path" {
  value = terraform_data.vpc.input
}
