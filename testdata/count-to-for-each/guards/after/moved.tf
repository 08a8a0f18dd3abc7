moved {
  from = terraform_data.topic[0]
  to   = terraform_data.topic["orders"]
}

moved {
  from = terraform_data.topic[1]
  to   = terraform_data.topic["billing"]
}

moved {
  from = terraform_data.archive[0]
  to   = terraform_data.archive["orders"]
}

moved {
  from = terraform_data.archive[1]
  to   = terraform_data.archive["billing"]
}

moved {
  from = terraform_data.schedule[0]
  to   = terraform_data.schedule["orders"]
}

moved {
  from = terraform_data.schedule[1]
  to   = terraform_data.schedule["billing"]
}

moved {
  from = terraform_data.alarm[0]
  to   = terraform_data.alarm["orders"]
}

moved {
  from = terraform_data.alarm[1]
  to   = terraform_data.alarm["billing"]
}

moved {
  from = terraform_data.check[0]
  to   = terraform_data.check["ping"]
}

moved {
  from = terraform_data.check[1]
  to   = terraform_data.check["banner"]
}

moved {
  from = terraform_data.mirror[0]
  to   = terraform_data.mirror["eu"]
}
