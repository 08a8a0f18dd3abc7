resource "terraform_data" "read" {}

resource "terraform_data" "write" {}

resource "terraform_data" "audit" {}

module "leading" {
  source = "./role"

  policy_arns = {
    read  = terraform_data.read.id # dashboards, alerts
    write = terraform_data.write.id
    # Required, for now.
    audit = terraform_data.audit.id
  }
}

module "hanging" {
  source = "./role"

  policy_arns = { read = terraform_data.read.id
    write = terraform_data.write.id
  audit = terraform_data.audit.id }
}

module "apart" {
  source = "./role"

  policy_arns = {
    read = terraform_data.read.id
    write = (terraform_data.write
    .id),
    audit = terraform_data.audit.id
    # the last
  }
}
