variable "subnets" {
  type = map(object({ cidr = string, network = string, public = optional(bool, false), weight = optional(number), tags = optional(map(string), {}) }))
}

variable "disks" {
  type = list(object({
    name  = string
    size  = optional(number, 8)
    tags  = optional(map(string), {})
    ports = optional(set(number))
    rules = optional(list(object({ port = optional(number, 80) })), [{}])
  }))
}

variable "stored" {
  type = list(object({ name = string, size = optional(number, 8) }))
}

variable "owner" {
  type = object({ name = string, admin = optional(bool, false) })
}

variable "users" {
  type = set(object({ name = string, shell = optional(string, "sh") }))
}

variable "stage" {
  validation {
    condition     = var.stage != "retired"
    error_message = "That stage is retired."
  }
}

resource "terraform_data" "subnet" {
  for_each = var.subnets
  input    = each.value
}

resource "terraform_data" "server" {
  input = [var.disks, var.stored, var.owner, var.users]
}
