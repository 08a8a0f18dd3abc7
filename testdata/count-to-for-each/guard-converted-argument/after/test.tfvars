enabled = false
disks   = ["scratch"]
