"""Real playtests against the model."""
