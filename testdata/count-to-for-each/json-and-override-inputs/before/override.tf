variable "topics" {
  default = ["signups", "refunds"]
}

output "newest" {
  value = terraform_data.topic[1].id
}
