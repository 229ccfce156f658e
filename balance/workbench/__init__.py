"""`balance open`: a local page on one config. It is a view of the commands, with no logic of its own."""
