queues = ["mail", "orders"]
