variable "port" {
  type = number
}

variable "label" {
  type = string
}

variable "zones" {
  type = set(string)
}

variable "extra" {
  type = list(string)
}

variable "owners" {
  type = map(string)
}

variable "region" {
  type     = string
  default  = "south"
  nullable = false
}

variable "disks" {
  type = list(object({ size = optional(number, 8) }))
}

variable "weights" {
  type = list(number)
}

variable "rules" {
  type = list(object({
    name   = string
    ports  = optional(list(number), [])
    action = optional(string, "allow")
    limit  = optional(number)
  }))
}

variable "tags" {
  type    = map(string)
  default = {}
}

variable "key" {
  type    = string
  default = null
}

variable "names" {
  type    = list(string)
  default = ["x", "y"]
}

resource "terraform_data" "settings" {
  triggers_replace = [var.port, var.label, var.extra, var.owners, var.region, var.disks, var.weights, var.rules, var.tags, var.key]
}

resource "terraform_data" "zone" {
  for_each = var.zones
  input    = "${each.key} ${join(",", var.names)}"
}
