terraform {
  source = "../../wrapped"
}

inputs = {
  names = ["amy"]
}
