names = ["web", "api"]
