settings = { enabled = true, disks = ["logs", "data"] }
