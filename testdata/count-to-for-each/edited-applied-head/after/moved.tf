moved {
  from = terraform_data.disk[0]
  to   = terraform_data.disk["logs"]
}

moved {
  from = terraform_data.disk[1]
  to   = terraform_data.disk["data"]
}

moved {
  from = terraform_data.disk[2]
  to   = terraform_data.disk["backup"]
}

moved {
  from = terraform_data.attachment[0]
  to   = terraform_data.attachment["logs"]
}

moved {
  from = terraform_data.attachment[1]
  to   = terraform_data.attachment["data"]
}

moved {
  from = terraform_data.attachment[2]
  to   = terraform_data.attachment["backup"]
}
