variable "settings" {
  type = object({
    enabled = optional(bool, true)
    disks   = optional(list(string), [])
  })
}

resource "terraform_data" "disk" {
  for_each = toset(try(var.settings.enabled, false) ? var.settings.disks : [])
  input    = { name = each.value }
}
