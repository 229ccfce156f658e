"""Why the run stopped where it did."""
