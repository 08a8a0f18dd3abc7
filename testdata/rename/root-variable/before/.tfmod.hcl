deployment "." {
  vars = { size = 4 }
}

deployment "." {
  var_files = ["envs/prod.tfvars.json"]
}
