"""From tables to sentences, figures and pages. It simulates nothing."""
