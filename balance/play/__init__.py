"""Plays a scenario's games in batches, and tallies them. It knows no game."""
