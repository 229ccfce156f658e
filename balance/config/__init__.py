"""From a config as people save it to a typed `Experiment`. `reading.load` takes these steps, in order.

1. `document`: text → plain data, with the line of every key. `typing_slips` explains what YAML misreads.
2. `in_english`: Chinese keys and words → English.
3. `model`: data → the checked shape, which is built from `sections` and `studies`.
4. `games`: the game, with the config's house rules and the options that `named_options` finds.
5. `variants` and `seats`: the rule sets, and the tables that play them.
6. `experiment`: the result, in which `checks` tries every variant at every table.
"""
