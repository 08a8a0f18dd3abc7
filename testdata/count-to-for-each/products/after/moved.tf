moved {
  from = terraform_data.route[0]
  to   = terraform_data.route["rtb-a|10.0.0.0/16"]
}

moved {
  from = terraform_data.route[1]
  to   = terraform_data.route["rtb-a|10.1.0.0/16"]
}

moved {
  from = terraform_data.route[2]
  to   = terraform_data.route["rtb-a|10.2.0.0/16"]
}

moved {
  from = terraform_data.route[3]
  to   = terraform_data.route["rtb-b|10.0.0.0/16"]
}

moved {
  from = terraform_data.route[4]
  to   = terraform_data.route["rtb-b|10.1.0.0/16"]
}

moved {
  from = terraform_data.route[5]
  to   = terraform_data.route["rtb-b|10.2.0.0/16"]
}

moved {
  from = terraform_data.disk[0]
  to   = terraform_data.disk["logs|0"]
}

moved {
  from = terraform_data.disk[1]
  to   = terraform_data.disk["data|0"]
}

moved {
  from = terraform_data.disk[2]
  to   = terraform_data.disk["logs|1"]
}

moved {
  from = terraform_data.disk[3]
  to   = terraform_data.disk["data|1"]
}

moved {
  from = terraform_data.attachment[0]
  to   = terraform_data.attachment["logs|0"]
}

moved {
  from = terraform_data.attachment[1]
  to   = terraform_data.attachment["data|0"]
}

moved {
  from = terraform_data.attachment[2]
  to   = terraform_data.attachment["logs|1"]
}

moved {
  from = terraform_data.attachment[3]
  to   = terraform_data.attachment["data|1"]
}
