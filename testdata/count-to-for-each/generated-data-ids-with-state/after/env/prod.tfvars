names   = ["cache", "audit"]
enabled = true
wanted  = 2
