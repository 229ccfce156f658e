"""The parts of the report, each a list of blocks."""
