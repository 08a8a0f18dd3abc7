queues = ["mail", "jobs"]
