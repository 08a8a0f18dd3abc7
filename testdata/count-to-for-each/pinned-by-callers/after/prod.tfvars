edge_zones        = ["p", "q"]
edge_pinned_zones = ["p", "q"]
