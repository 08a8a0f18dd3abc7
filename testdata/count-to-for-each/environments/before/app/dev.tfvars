queues = ["orders"]
