variable "names" {
  type    = list(string)
  default = ["web", "api"]
}

variable "settings" {
  default = { zones = ["b", "a"] }
}

resource "terraform_data" "app" {
  count = length(coalesce(var.names, []))
  input = var.names[count.index]
}

resource "terraform_data" "zone" {
  count = length(lookup(var.settings, "zones", []))
  input = var.settings.zones[count.index]
}

resource "terraform_data" "log" {
  count = length(var.names == null ? [] : var.names)
  input = var.names[count.index]
}
