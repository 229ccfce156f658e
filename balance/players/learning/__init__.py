"""The `learned` policy: what it sees of a move, how it chooses, and the games that it learns from."""
