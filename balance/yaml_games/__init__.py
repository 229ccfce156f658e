"""Games with no Python: components and rules in one YAML file, played as a program of house rules."""
