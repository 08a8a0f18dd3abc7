queues = ["jobs", "audit", "mail"]
