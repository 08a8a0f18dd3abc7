import {
  to = terraform_data.zone[1]
  id = "Z0123"
}

import {
  to = module.mail.terraform_data.domain[0]
  id = "D0456"
}
