"""Variants against goals."""
