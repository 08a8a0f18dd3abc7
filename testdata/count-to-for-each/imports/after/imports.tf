import {
  to = terraform_data.zone["example.com"]
  id = "Z0123"
}

import {
  to = module.mail.terraform_data.domain["mx.example.org"]
  id = "D0456"
}

terraform {
  # An earlier release may import an instance again once it has moved. Delete this with the import blocks.
  required_version = ">= 1.7"
}
