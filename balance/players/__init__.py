"""How a seat chooses its move: by a script, by `search`, or as `learned`."""
