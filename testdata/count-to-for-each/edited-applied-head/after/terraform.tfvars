disks = ["logs", "backup"]
