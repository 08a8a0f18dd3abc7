locals {
  accounts = [
    { name = "Payments", code = "p1", region = "eu" },
    { name = "Search", code = "s1", region = "us" },
  ]
  instance_types = ["t3.small", "m5.large"]
  hosts          = ["relay", "edge"]
  addresses      = ["10.0.0.9", "10.0.0.4"]
}

# tfmod-key: code # names get changed
resource "terraform_data" "account" {
  count = length(local.accounts)
  input = local.accounts[count.index]
}

# tfmod-key: region, code
resource "terraform_data" "budget" {
  count = length(local.accounts)
  input = local.accounts[count.index].name
}

# tfmod-key: value
resource "terraform_data" "benchmark" {
  count = length(local.instance_types)
  input = { instance_type = local.instance_types[count.index] }
}

# tfmod-key: addresses
resource "terraform_data" "lease" {
  count = length(local.hosts)
  input = { hostname = local.hosts[count.index], ip = local.addresses[count.index] }
}
