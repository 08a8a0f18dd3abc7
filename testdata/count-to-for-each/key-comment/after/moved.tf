moved {
  from = terraform_data.account[0]
  to   = terraform_data.account["p1"]
}

moved {
  from = terraform_data.account[1]
  to   = terraform_data.account["s1"]
}

moved {
  from = terraform_data.budget[0]
  to   = terraform_data.budget["eu-p1"]
}

moved {
  from = terraform_data.budget[1]
  to   = terraform_data.budget["us-s1"]
}

moved {
  from = terraform_data.benchmark[0]
  to   = terraform_data.benchmark["t3.small"]
}

moved {
  from = terraform_data.benchmark[1]
  to   = terraform_data.benchmark["m5.large"]
}

moved {
  from = terraform_data.lease[0]
  to   = terraform_data.lease["10.0.0.9"]
}

moved {
  from = terraform_data.lease[1]
  to   = terraform_data.lease["10.0.0.4"]
}
