"""Options and house rules in words, for every page.

`options`, `house_rules` and `cards` make the sentences, as text that can be stored and retold in either language.
A rule's words build on one another: `people`, `names`, `formulas`, `changes`, `effects` and `steps`.
`whole_game` says all the rules of a game with no Python in those words.
`lines` gathers them into a rule set's whole rules, and into its changes from the box.
"""
