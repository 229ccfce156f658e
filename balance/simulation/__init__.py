"""Binds a game to its policies, compiles it, and plays it. It knows no game."""
