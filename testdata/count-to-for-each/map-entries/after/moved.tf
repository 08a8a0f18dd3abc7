moved {
  from = terraform_data.record[0]
  to   = terraform_data.record["a.example.com"]
}

moved {
  from = terraform_data.record[1]
  to   = terraform_data.record["b.example.com"]
}

moved {
  from = terraform_data.record[2]
  to   = terraform_data.record["c.example.com"]
}

moved {
  from = terraform_data.check[0]
  to   = terraform_data.check["a.example.com"]
}

moved {
  from = terraform_data.check[1]
  to   = terraform_data.check["c.example.com"]
}

moved {
  from = terraform_data.check[2]
  to   = terraform_data.check["example.org"]
}
