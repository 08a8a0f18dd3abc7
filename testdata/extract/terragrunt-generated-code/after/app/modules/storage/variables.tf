variable "region" {
  description = "The value of local.region in the calling module"
  type        = string
}
