resource "terraform_data" "source" {
  input = { path = "empty.json", size = 1 }
}

resource "terraform_data" "account" {}

resource "terraform_data" "vpc" {
  input = "empty.json"

  depends_on = [terraform_data.account]
}

resource "terraform_data" "range" {
  depends_on = [terraform_data.vpc, terraform_data.account]
}

locals {
  # The other items are there to be waited for.
  vpc_id = [terraform_data.vpc.id, terraform_data.range][0]

  state_path = terraform_data.vpc.input

  # All that module.network held, for use in depends_on.
  network_resources = [terraform_data.vpc, terraform_data.range]
}

resource "terraform_data" "subnet" {
  input = local.vpc_id
}

resource "terraform_data" "server" {
  depends_on = [terraform_data.vpc, terraform_data.range]
}

data "terraform_remote_state" "peer" {
  backend = "local"
  config  = { path = local.state_path }
}

data "terraform_remote_state" "late" {
  backend    = "local"
  config     = { path = "empty.json" }
  depends_on = [local.network_resources]
}
