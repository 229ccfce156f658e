"""What the run rests on, and how to make it again."""

import re

from balance.i18n import _, bracketed, labelled, language, listed, policy_name, retold, spelt, written
from balance.report.blocks import Block, Bullets, Code, Grid, Heading, Paragraph
from balance.report.numbers import settings
from balance.report.sections.pace import pace_fits
from balance.report.view import View
from balance.results.info import OptionValues


def differences(view: View, variant: str, other: str) -> OptionValues:
    options, others = (view.info.variants[name].options for name in (variant, other))
    off = tuple(f"{rule}." for rule in view.info.house_rules if not options[rule])
    return {
        name: value
        for name, value in options.items()
        if value != others[name] and (name in view.info.house_rules or not name.startswith(off))
    }


def _difference(view: View, name: str, value: object) -> str:
    if isinstance(value, dict):
        return _by_players(view, name, value)
    if name in view.info.house_rules:
        return (
            _("with the house rule “{rule}”", rule=name) if value else _("without the house rule “{rule}”", rule=name)
        )
    label, setting = view.option_label(name), settings({name: value})
    return setting if label in (name, spelt(name)) else bracketed(label, setting)


def _by_players(view: View, name: str, values: dict[str, object]) -> str:
    sizes: dict[str, list[str]] = {}
    for size, value in values.items():
        sizes.setdefault(written(value), []).append(size)
    if name in view.info.house_rules:
        on = [size for size, value in values.items() if value]
        text = _difference(view, name, bool(on))
        return _("{value} at tables of {sizes}", value=text, sizes=listed(on)) if on else text
    each = (_("{value} at tables of {sizes}", value=value, sizes=listed(at)) for value, at in sizes.items())
    label, setting = view.option_label(name), labelled(name, " / ".join(each))
    return setting if label in (name, spelt(name)) else bracketed(label, setting)


def _under_every_variant(view: View) -> list[Block]:
    said = _("; ").join(_difference(view, *each) for each in view.info.every_variant.items())
    return [Paragraph(_("Under every variant that does not set its own: {options}.", options=said))] if said else []


def variants(view: View) -> list[Block]:
    rows = [
        [
            view.name(variant),
            view.info.variants[variant].preset,
            _("the baseline")
            if variant == view.baseline
            else _("; ").join(
                _difference(view, *change) for change in differences(view, variant, view.baseline).items()
            )
            or _("nothing"),
        ]
        for variant in view.variants
    ]
    notes = [
        labelled(view.quoted(variant), retold(note))
        for variant in view.variants
        for note in view.info.variants[variant].beyond_box
    ]
    notes += map(retold, view.info.warnings)
    grid = Grid([_("Variant"), _("Preset"), _("How it differs from the baseline")], rows)
    sheets = Paragraph(_("rule-sheets.html has a page for each variant, to print for the table."), quiet=True)
    return [Heading(_("The variants")), grid, *_under_every_variant(view), *([Bullets(notes)] if notes else []), sheets]


def assumptions(view: View, also_seated: list[str]) -> list[Block]:
    rows = []
    is_fitted = {fit.applied for fit in pace_fits(view)} == {True}
    for name, option in view.info.options.items():
        holders: dict[str, list[str]] = {}
        for variant, described in view.info.variants.items():
            if name in described.guesses:
                holders.setdefault(written(described.options[name]), []).append(variant)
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
        Grid([_("Assumption"), _("Status"), _("Value"), _("Option")], rows),
        Paragraph(_("The players are programs, not people. Real tables may be slower, and cleverer or more careless.")),
        *([Bullets(policies)] if policies else []),
    ]


def reproduction(view: View) -> list[Block]:
    info = view.info
    text = _(
        "Made by balance {version}, with version {rules} of the rules of {game} and a horizon of {horizon} min. The same config and seed give the same figures on any machine. manifest.json holds the whole config.",
        version=info.version,
        rules=info.game.rules_version,
        game=_(info.game.title),
        horizon=info.horizon,
    )
    blocks: list[Block] = [Heading(_("How to make this again")), Paragraph(text)]
    if language() != "en":
        blocks.append(Paragraph(_("This translation is model-made."), quiet=True))
    if info.config:
        blocks.append(Code(view.command("run", games=view.games)))
    return blocks
