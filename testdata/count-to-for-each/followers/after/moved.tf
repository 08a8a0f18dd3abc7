moved {
  from = terraform_data.subnet[0]
  to   = terraform_data.subnet["10.0.2.0/24"]
}

moved {
  from = terraform_data.subnet[1]
  to   = terraform_data.subnet["10.0.1.0/24"]
}

moved {
  from = terraform_data.subnet[2]
  to   = terraform_data.subnet["10.0.3.0/24"]
}

moved {
  from = terraform_data.flow_log[0]
  to   = terraform_data.flow_log["10.0.2.0/24"]
}

moved {
  from = terraform_data.flow_log[1]
  to   = terraform_data.flow_log["10.0.1.0/24"]
}

moved {
  from = terraform_data.flow_log[2]
  to   = terraform_data.flow_log["10.0.3.0/24"]
}

moved {
  from = terraform_data.route_table[0]
  to   = terraform_data.route_table["10.0.2.0/24"]
}

moved {
  from = terraform_data.route_table[1]
  to   = terraform_data.route_table["10.0.1.0/24"]
}

moved {
  from = terraform_data.route_table[2]
  to   = terraform_data.route_table["10.0.3.0/24"]
}

moved {
  from = terraform_data.association[0]
  to   = terraform_data.association["10.0.2.0/24"]
}

moved {
  from = terraform_data.association[1]
  to   = terraform_data.association["10.0.1.0/24"]
}

moved {
  from = terraform_data.association[2]
  to   = terraform_data.association["10.0.3.0/24"]
}

moved {
  from = terraform_data.address[0]
  to   = terraform_data.address["10.0.2.0/24"]
}

moved {
  from = terraform_data.address[1]
  to   = terraform_data.address["10.0.1.0/24"]
}

moved {
  from = terraform_data.address[2]
  to   = terraform_data.address["10.0.3.0/24"]
}

moved {
  from = terraform_data.nat[0]
  to   = terraform_data.nat["10.0.2.0/24"]
}

moved {
  from = terraform_data.nat[1]
  to   = terraform_data.nat["10.0.1.0/24"]
}

moved {
  from = terraform_data.nat[2]
  to   = terraform_data.nat["10.0.3.0/24"]
}
