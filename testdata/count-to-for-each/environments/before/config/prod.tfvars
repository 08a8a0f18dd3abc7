queues = ["orders", "mail", "audit"]
