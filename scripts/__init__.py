"""Tools for contributors. The Makefile runs each."""
