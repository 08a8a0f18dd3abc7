moved {
  from = terraform_data.bucket[0]
  to   = terraform_data.bucket["prod-logs"]
}

moved {
  from = terraform_data.bucket[1]
  to   = terraform_data.bucket["prod-assets"]
}
