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
  for_each = { for account in local.accounts : account.code => account }
  input    = each.value
}

# tfmod-key: region, code
resource "terraform_data" "budget" {
  for_each = { for account in local.accounts : "${account.region}-${account.code}" => account }
  input    = each.value.name
}

# tfmod-key: value
resource "terraform_data" "benchmark" {
  for_each = toset(local.instance_types)
  input    = { instance_type = each.value }
}

# tfmod-key: addresses
resource "terraform_data" "lease" {
  for_each = { for address in slice(local.addresses, 0, length(local.hosts)) : address => address }
  input    = { hostname = local.hosts[index(local.addresses, each.key)], ip = each.value }
}
