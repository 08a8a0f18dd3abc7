locals {
  pools = [
    { instance_type = "t3.small", size = 20 },
    { instance_type = "m5.large", size = 50 },
  ]
  tiers = ["db.t3.micro", "db.r6g.large"]
  users = ["zoe", "ian", "zoe"]
}

resource "terraform_data" "pool" {
  count = length(local.pools)
  input = local.pools[count.index]
}

resource "terraform_data" "database" {
  count = length(local.tiers)
  input = { instance_class = local.tiers[count.index] }
}

resource "terraform_data" "user" {
  count = length(local.users)
  input = { name = local.users[count.index] }
}
