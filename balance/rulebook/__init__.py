"""Options and house rules in words, for every page."""
