disks = ["logs", "data", "backup"]
