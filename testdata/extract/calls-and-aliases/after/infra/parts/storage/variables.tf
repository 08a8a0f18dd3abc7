variable "writer_input" {
  description = "The input of terraform_data.writer in the calling module"
  type        = any
}
