"""How much of the result each source of chance decides."""
