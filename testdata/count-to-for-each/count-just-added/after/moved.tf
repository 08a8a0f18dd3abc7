moved {
  from = terraform_data.bucket
  to   = terraform_data.bucket[0]
}

moved {
  from = terraform_data.bucket[0]
  to   = terraform_data.bucket["logs"]
}

moved {
  from = terraform_data.bucket[1]
  to   = terraform_data.bucket["assets"]
}
