clients = [
  { name = "web", scopes = ["read"] },
  { name = "api", port = 8080 },
  { name = "cli", port = "auto" },
]
