variable "name" {
  type = string
}

resource "terraform_data" "reader" {
  input = "replaced by the override"
}

check "named" {
  assert {
    condition     = terraform_data.bucket["logs"].input == var.name
    error_message = "The bucket has the wrong name."
  }
}

moved {
  from = terraform_data.store
  to   = terraform_data.bucket
}

moved {
  from = terraform_data.bucket[0]
  to   = terraform_data.bucket["logs"]
}
