topics = ["from-tfvars"]
tables = [{ name = "overruled" }]
