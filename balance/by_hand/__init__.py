"""One game in which a person has a seat: what she sees of it, and her moves in words."""
