"""What studies share: the sampler that plays their scenarios, goals, paces, and the tables of every run."""
