run "own" {
  variables {
    disks = ["swap"]
  }
}
