"""What a game says about itself, as data. Validation, the docs and the report all read it."""
