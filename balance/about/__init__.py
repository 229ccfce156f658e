"""The experiment described, so that a report needs neither the config nor the game."""
