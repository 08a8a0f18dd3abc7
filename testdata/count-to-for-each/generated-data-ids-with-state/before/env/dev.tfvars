names   = ["cache", "audit"]
enabled = false
wanted  = 2
