moved {
  from = terraform_data.attachment[0]
  to   = terraform_data.attachment["write"]
}

moved {
  from = terraform_data.attachment[1]
  to   = terraform_data.attachment["read"]
}

moved {
  from = terraform_data.attachment[2]
  to   = terraform_data.attachment["list"]
}
