moved {
  from = terraform_data.alarm[0]
  to   = terraform_data.alarm["latency"]
}

moved {
  from = terraform_data.alarm[1]
  to   = terraform_data.alarm["errors"]
}
