variable "topics" {
  default = ["signups", "refunds"]
}

output "newest" {
  value = terraform_data.topic[var.topics[1]].id
}
