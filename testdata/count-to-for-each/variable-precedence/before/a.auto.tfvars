streams = ["overruled"]
tables  = [{ name = "overruled-too" }]
