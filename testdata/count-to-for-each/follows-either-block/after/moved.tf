moved {
  from = terraform_data.spot[0]
  to   = terraform_data.spot["web"]
}

moved {
  from = terraform_data.spot[1]
  to   = terraform_data.spot["api"]
}

moved {
  from = terraform_data.reserved[0]
  to   = terraform_data.reserved["web"]
}

moved {
  from = terraform_data.reserved[1]
  to   = terraform_data.reserved["api"]
}

moved {
  from = terraform_data.address[0]
  to   = terraform_data.address["web"]
}

moved {
  from = terraform_data.address[1]
  to   = terraform_data.address["api"]
}

moved {
  from = terraform_data.alarm[0]
  to   = terraform_data.alarm["web"]
}

moved {
  from = terraform_data.alarm[1]
  to   = terraform_data.alarm["api"]
}
