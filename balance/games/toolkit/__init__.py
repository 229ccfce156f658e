"""What rules are written with. Everything here runs as plain Python, and compiles when a game asks."""
