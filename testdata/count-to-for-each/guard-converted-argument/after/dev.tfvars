enabled = true
disks   = ["logs", "data"]
