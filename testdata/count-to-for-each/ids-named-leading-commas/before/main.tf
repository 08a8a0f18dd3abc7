resource "terraform_data" "read" {}

resource "terraform_data" "write" {}

resource "terraform_data" "audit" {}

module "leading" {
  source = "./role"

  policy_arns = [
    terraform_data.read.id # dashboards, alerts
    , terraform_data.write.id
    # Required, for now.
    , terraform_data.audit.id
  ]
}

module "hanging" {
  source = "./role"

  policy_arns = [terraform_data.read.id
    , terraform_data.write.id
  , terraform_data.audit.id]
}

module "apart" {
  source = "./role"

  policy_arns = [
    terraform_data.read.id
    ,
    terraform_data.write
    .id,
    terraform_data.audit.id
    , # the last
  ]
}
