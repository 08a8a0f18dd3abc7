moved {
  from = terraform_data.queue[0]
  to   = terraform_data.queue["orders"]
}

moved {
  from = terraform_data.queue[1]
  to   = terraform_data.queue["mail"]
}

moved {
  from = terraform_data.topic[0]
  to   = terraform_data.topic["signups"]
}

moved {
  from = terraform_data.topic[1]
  to   = terraform_data.topic["refunds"]
}
