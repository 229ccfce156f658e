"""The smallest fix."""
