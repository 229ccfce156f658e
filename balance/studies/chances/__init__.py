"""The chance of winning through a game."""
