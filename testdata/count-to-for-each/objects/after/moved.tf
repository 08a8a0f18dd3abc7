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
  from = terraform_data.record[0]
  to   = terraform_data.record["www|A"]
}

moved {
  from = terraform_data.record[1]
  to   = terraform_data.record["www|AAAA"]
}

moved {
  from = terraform_data.record[2]
  to   = terraform_data.record["mail|A"]
}

moved {
  from = terraform_data.server[0]
  to   = terraform_data.server["web"]
}

moved {
  from = terraform_data.server[1]
  to   = terraform_data.server["bastion"]
}
