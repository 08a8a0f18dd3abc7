variables {
  disks = ["swap"]
}

run "shared" {
  command = plan
}
