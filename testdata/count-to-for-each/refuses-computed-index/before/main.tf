locals {
  users  = ["zoe", "ian"]
  roles  = ["reader", "writer"]
  guests = ["kim"]
}

resource "terraform_data" "grant" {
  count = length(local.users) * length(local.roles)

  input = {
    user = local.users[count.index % length(local.users)]
    role = local.roles[count.index % length(local.roles)]
  }
}

resource "terraform_data" "badge" {
  count = length(local.users) + length(local.guests)
  input = { name = count.index < length(local.users) ? local.users[count.index] : local.guests[count.index - length(local.users)] }
}
