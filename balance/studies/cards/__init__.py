"""How often each card is drawn and played, and what holding it is worth."""
