run "own" {
  variables {
    disks = ["swap"]
  }
}

variables {
  tfmod_guard_732d94 = false
}
