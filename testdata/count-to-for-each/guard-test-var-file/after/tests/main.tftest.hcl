run "plans" {
  command = plan
}

variables {
  tfmod_guard_732d94 = false
}
