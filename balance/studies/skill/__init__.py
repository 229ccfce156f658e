"""Luck against skill."""
