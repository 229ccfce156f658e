"""A chart is data. `kinds.py` has the kinds; `templates/` draws them in pages, and `plots/` as files."""
