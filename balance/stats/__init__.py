"""Intervals and censored quantiles, as pure functions. Every interval is at 95%."""
