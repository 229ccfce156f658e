"""The figures, drawn from the tables alone."""
