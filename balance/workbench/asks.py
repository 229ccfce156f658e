"""What the page may ask. Each is a function in `commands/`, of the config's path, a listener and the page's arguments.

It gives plain data, or yields it again and again as it sharpens. They are named, so that the server imports no game.
"""

QUICK = {
    "play": "balance.commands.playing:play",
    "rule_sheets": "balance.commands.taking_away:rule_sheets",
    "tables": "balance.commands.table_editing:tables",
    "rules": "balance.commands.inventing:rules",
    "rule_offers": "balance.commands.inventing:offers",
    "rule_draft": "balance.commands.inventing:read_back",
    "rule_example": "balance.commands.inventing:example",
    "rule_text": "balance.commands.inventing:as_text",
    "with_rule": "balance.commands.inventing:with_rule",
    "without_rule": "balance.commands.inventing:without_rule",
    "texts": "balance.commands.texts:texts",
    "edited": "balance.commands.editing:edited_file",
    "form": "balance.commands.form:form",
    "form_changes": "balance.commands.form_changes:form_changes",
    "validity": "balance.commands.validity:validity",
}

LONG = {
    "play_patiently": "balance.commands.playing:play_patiently",
    "answer": "balance.commands.answering:answer",
    "report": "balance.commands.taking_away:report",
}

# These give what to write, as a list of `Saving`.
SAVING = {
    "table": "balance.commands.table_editing:saved_table",
}
