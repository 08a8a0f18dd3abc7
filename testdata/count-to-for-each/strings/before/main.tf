# One login for each person.
resource "terraform_data" "user" {
  count = length(var.names) # keep in step with the directory

  input = {
    name = var.names[count.index]
    path = "/people/${var.names[count.index]}/"
  }
}
