"""The games that come with balance. Each is a user's game that ships, and imports only the kit."""

BUILT_IN = ("china", "marrakech")
