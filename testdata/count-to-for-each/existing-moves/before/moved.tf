# Renamed in the storage clean-up.
moved {
  from = terraform_data.store
  to   = terraform_data.bucket
}

moved {
  from = terraform_data.policy
  to   = terraform_data.policy[0]
}
