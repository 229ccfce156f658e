"""A game with no Python in words, made from what is played. `sheet` gathers the parts that the others say."""
