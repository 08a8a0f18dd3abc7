# One login for each person.
resource "terraform_data" "user" {
  for_each = toset(var.names) # keep in step with the directory

  input = {
    name = each.value
    path = "/people/${each.value}/"
  }
}
