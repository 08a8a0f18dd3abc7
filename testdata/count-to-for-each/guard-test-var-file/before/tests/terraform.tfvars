disks = ["scratch"]
