variable "settings" {
  type = object({
    enabled = optional(bool, true)
    disks   = optional(list(string), [])
  })
}

resource "terraform_data" "disk" {
  count = try(var.settings.enabled, false) ? length(var.settings.disks) : 0
  input = { name = var.settings.disks[count.index] }
}
