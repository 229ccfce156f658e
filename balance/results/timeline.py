"""The figures and series that tell a game's timeline, in the table of breakdowns."""

BY_ROUND = "_by_round"  # after a gauge's name
CARDS_HELD, STANDSTILL, PAYMENTS = "cards_held", "standstill", "payments"
UNFINISHED, SLOWEST, DECK = "unfinished", "slowest", "deck"
