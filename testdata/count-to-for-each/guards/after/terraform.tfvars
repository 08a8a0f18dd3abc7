mirrors = [{ name = "eu", url = "https://eu.example.com" }]
