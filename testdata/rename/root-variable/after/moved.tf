variable "size" {
  description = "Renamed to gibibytes. Setting this variable stops the plan."
  default     = "renamed"
}

resource "terraform_data" "tfmod_renamed_size" {
  count = var.size == "renamed" ? 0 : 1

  lifecycle {
    precondition {
      condition     = var.size == "renamed"
      error_message = "The variable size is still set, but tfmod renamed it. Set gibibytes in its place: in var files, -var flags and TF_VAR_gibibytes."
    }
  }
}
