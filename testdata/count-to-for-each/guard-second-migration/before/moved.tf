resource "terraform_data" "tfmod_guard_000000" {
  input = true
}
