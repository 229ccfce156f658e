"""One game told again, in words and pictures."""
