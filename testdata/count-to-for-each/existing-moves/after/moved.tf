# Renamed in the storage clean-up.
moved {
  from = terraform_data.store
  to   = terraform_data.bucket
}

moved {
  from = terraform_data.policy
  to   = terraform_data.policy[0]
}

moved {
  from = terraform_data.bucket[0]
  to   = terraform_data.bucket["logs"]
}

moved {
  from = terraform_data.bucket[1]
  to   = terraform_data.bucket["assets"]
}

moved {
  from = terraform_data.policy[0]
  to   = terraform_data.policy["logs"]
}

moved {
  from = terraform_data.policy[1]
  to   = terraform_data.policy["assets"]
}
