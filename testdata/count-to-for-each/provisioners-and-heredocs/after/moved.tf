moved {
  from = terraform_data.site[0]
  to   = terraform_data.site["shop"]
}

moved {
  from = terraform_data.site[1]
  to   = terraform_data.site["blog"]
}
