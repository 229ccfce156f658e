"""The folders of the games that come with balance."""

BUILT_IN = ("china", "marrakech")
