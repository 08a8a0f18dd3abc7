moved {
  from = terraform_data.queue[0]
  to   = terraform_data.queue["mail"]
}

moved {
  from = terraform_data.queue[1]
  to   = terraform_data.queue["jobs"]
}
