run "routes" {
  command = plan

  module {
    source = "./routes"
  }

  variables {
    subnet_ids = ["subnet-1", "subnet-2"]
  }

  assert {
    condition     = length(terraform_data.association) == 2
    error_message = "Each subnet needs an association."
  }
}
