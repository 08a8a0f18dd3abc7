variables {
  disks              = ["swap"]
  tfmod_guard_732d94 = false
}

run "shared" {
  command = plan
}
