queues = ["orders", "mail"]
