"""Each study plans scenarios and turns their tallies into tables."""
