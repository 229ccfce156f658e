"""Batches over joblib, their tallies, and the store that keeps them. It knows no game."""
