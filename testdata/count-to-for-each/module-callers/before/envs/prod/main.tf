variable "audited" {
  type    = bool
  default = true
}

locals {
  teams = { ops = ["ian", "amy"], data = ["raj"] }
}

module "team" {
  source   = "../../modules/users"
  for_each = local.teams
  names    = each.value
}

module "auditors" {
  source = "../../modules/users"
  count  = var.audited ? 1 : 0
  names  = ["kim"]
}
