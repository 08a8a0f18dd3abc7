variable "size" {
  description = "Renamed to gibs. Setting this variable stops the plan."
  default     = "renamed"
  sensitive   = true
}

resource "terraform_data" "tfmod_renamed_size" {
  count = var.size == "renamed" ? 0 : 1

  lifecycle {
    precondition {
      condition     = var.size == "renamed"
      error_message = "The variable size is still set, but tfmod renamed it. Set gibs in its place: in var files, -var flags and TF_VAR_gibs."
    }
  }
}
