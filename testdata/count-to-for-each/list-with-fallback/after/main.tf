variable "names" {
  type    = list(string)
  default = ["web", "api"]
}

variable "settings" {
  default = { zones = ["b", "a"] }
}

resource "terraform_data" "app" {
  for_each = toset(length(coalesce(var.names, [])) > 0 ? var.names : [])
  input    = each.value
}

resource "terraform_data" "zone" {
  for_each = toset(length(lookup(var.settings, "zones", [])) > 0 ? var.settings.zones : [])
  input    = each.value
}

resource "terraform_data" "log" {
  for_each = toset(var.names == null ? [] : var.names)
  input    = each.value
}
