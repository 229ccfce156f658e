"""From a game's name or file to its functions, completed and guarded."""
