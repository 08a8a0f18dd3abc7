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
  from = terraform_data.queue[0]
  to   = terraform_data.queue["orders"]
}

moved {
  from = terraform_data.queue[1]
  to   = terraform_data.queue["mail"]
}

moved {
  from = terraform_data.user[0]
  to   = terraform_data.user["zoe"]
}

moved {
  from = terraform_data.user[1]
  to   = terraform_data.user["ivan"]
}

moved {
  from = terraform_data.user[2]
  to   = terraform_data.user["amy"]
}
