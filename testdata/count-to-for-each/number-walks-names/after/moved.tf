moved {
  from = terraform_data.node[0]
  to   = terraform_data.node["oak"]
}

moved {
  from = terraform_data.node[1]
  to   = terraform_data.node["elm"]
}

moved {
  from = terraform_data.role[0]
  to   = terraform_data.role["writer"]
}

moved {
  from = terraform_data.role[1]
  to   = terraform_data.role["reader"]
}
