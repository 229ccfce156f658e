"""From the rules that users write to numbers that compiled code runs. It knows no game."""
