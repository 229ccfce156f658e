"""Before the bell."""
