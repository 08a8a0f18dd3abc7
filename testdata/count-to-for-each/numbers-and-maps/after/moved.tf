moved {
  from = terraform_data.listener[0]
  to   = terraform_data.listener["443"]
}

moved {
  from = terraform_data.listener[1]
  to   = terraform_data.listener["80"]
}

moved {
  from = terraform_data.listener[2]
  to   = terraform_data.listener["8080"]
}

moved {
  from = terraform_data.bucket[0]
  to   = terraform_data.bucket["assets"]
}

moved {
  from = terraform_data.bucket[1]
  to   = terraform_data.bucket["logs"]
}

moved {
  from = terraform_data.queue[0]
  to   = terraform_data.queue["mail"]
}

moved {
  from = terraform_data.queue[1]
  to   = terraform_data.queue["orders"]
}
