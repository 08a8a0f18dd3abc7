edge_zones = ["p", "q"]
