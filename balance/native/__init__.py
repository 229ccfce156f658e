"""Compiles a game with Numba, and keeps the machine code."""
