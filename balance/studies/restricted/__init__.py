"""What it costs one player never to use a kind of move or a card, or to leave it to chance."""
