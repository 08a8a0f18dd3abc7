resource "terraform_data" "a_b" {}

resource "terraform_data" "b_a" {}

resource "terraform_data" "c_d" {}
