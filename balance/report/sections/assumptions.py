"""What the run rests on, and how to make it again."""

import re

from balance.i18n import _, in_words, labelled, language, listed, policy_name, spelt
from balance.report.blocks import Block, Bullets, Code, Grid, Heading, Paragraph
from balance.report.pace import pace_fits
from balance.report.view import View


def section(view: View, also_seated: list[str]) -> list[Block]:
    rows = []
    is_fitted = {fit.applied for fit in pace_fits(view)} == {True}
    for name, option in view.info.options.items():
        holders: dict[str, list[str]] = {}
        for variant, described in view.info.variants.items():
            if name in described.guesses:
                holders.setdefault(in_words(described.options[name]), []).append(variant)
        values = [
            value
            if len(names) == len(view.variants)
            else _("{value} in {variants}", value=value, variants=listed(map(view.quoted, names)))
            for value, names in holders.items()
        ]
        if values and not (is_fitted and name == "pace_scale"):
            rows.append([_(option.meaning), _(option.status), _("; ").join(values), spelt(name)])
    rows += [[_(sentence), _(status), "", ""] for status, sentence in view.info.assumptions]
    seated = [*(table.policy for table in view.tables), *also_seated]
    used = set(re.findall(r"[^+()\s]+", " ".join(seated)))
    policies = [
        labelled(policy_name(name), _(meaning))
        for name, meaning in view.info.policies.items()
        if name in used and meaning
    ]
    return [
        Heading(_("The assumptions")),
        Paragraph(
            _(
                "A rule is stated by a source, a reading of unclear words, or assumed. These are the ones that no source states."
            )
        ),
        Grid([_("Assumption"), _("Status"), _("Value"), _("To change it, set")], rows),
        Paragraph(_("The players are programs, not people. Real tables may be slower, and cleverer or more careless.")),
        *([Bullets(policies)] if policies else []),
        *_reproduction(view),
    ]


def _reproduction(view: View) -> list[Block]:
    info = view.info
    text = _(
        "Made by balance {version}, with version {rules} of the rules of {game} and a horizon of {horizon} min. The same config and seed give the same figures on any machine. manifest.json holds the whole config.",
        version=info.version,
        rules=info.game.rules_version,
        game=_(info.game.title),
        horizon=info.horizon,
    )
    blocks: list[Block] = [Heading(_("How to make this again"), 3), Paragraph(text)]
    if language() != "en":
        blocks.append(Paragraph(_("This translation is model-made."), quiet=True))
    if info.config:
        blocks.append(Code(view.command("run", games=view.games)))
    return blocks
