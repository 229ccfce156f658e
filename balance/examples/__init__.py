"""Games to start your own from, each a file with its tables beside it."""
