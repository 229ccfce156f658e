"""Plays the shipped configs again, and writes docs/findings.md, the README's findings and the example reports."""
