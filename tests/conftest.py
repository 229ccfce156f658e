import os

# Set before Numba is imported, and inherited by every command that a test starts.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
