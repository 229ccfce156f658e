"""The games, and all that is needed to write one."""
