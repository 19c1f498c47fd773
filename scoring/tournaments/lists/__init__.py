"""Reading a list of entrants as people really type and save them."""
