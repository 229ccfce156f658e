"""Plays the shipped configs again, and writes docs/findings.md, its evidence, the README's findings and the example reports."""
