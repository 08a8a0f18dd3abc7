queues = ["audit", "mail", "orders"]
