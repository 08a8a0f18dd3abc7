queues = ["your-queue"]
