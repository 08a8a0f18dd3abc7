moved {
  from = module.queues.terraform_data.queue[0]
  to   = module.queues.terraform_data.queue["audit"]
}

moved {
  from = module.queues.terraform_data.queue[1]
  to   = module.queues.terraform_data.queue["mail"]
}
