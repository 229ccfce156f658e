"""Batches on threads, processes or a cluster, their tallies, and the store that keeps them. It knows no game."""
