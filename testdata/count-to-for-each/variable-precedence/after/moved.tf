moved {
  from = terraform_data.queue[0]
  to   = terraform_data.queue["from-env"]
}

moved {
  from = terraform_data.topic[0]
  to   = terraform_data.topic["from-tfvars"]
}

moved {
  from = terraform_data.stream[0]
  to   = terraform_data.stream["from-flag"]
}

moved {
  from = terraform_data.table[0]
  to   = terraform_data.table["2024"]
}

moved {
  from = terraform_data.table[1]
  to   = terraform_data.table["main"]
}
