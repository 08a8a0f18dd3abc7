import {
  to = terraform_data.zone["example.com"]
  id = "Z0123"
}

import {
  to = module.mail.terraform_data.domain["mx.example.org"]
  id = "D0456"
}
