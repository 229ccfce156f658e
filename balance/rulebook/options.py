"""An option's value as a sentence."""

from functools import reduce

from balance.i18n import N_, Text, _, written
from balance.kit.game import Game, Settings
from balance.kit.options import ASSUMED, Option, Options
from balance.kit.soundness import check_placeholders
from balance.kit.teams import TEAMS
from balance.yaml_games.keys import A_GUESS, A_NUMBER


def changed(game: Game, option: Option, options: Options, settings: Settings, box: Options) -> Text | None:
    """What to tell the players, if it differs from the box, or if the box's rules have no use for it."""
    value = options[option.name]
    if not option.matters(options) or (value == box[option.name] and option.matters(box)):
        return None
    if option is TEAMS:
        return teams(value)
    if not option.instruction:
        return None if option.status == ASSUMED else plainly(option.name, option.label, option.meaning, value)
    if not (message := option.instruction(value)):
        return None
    words = game.about.sheet_words(settings)
    check_placeholders(f"the instruction of {option.name!r}", message, ("value", *words))
    return _(message, value=written(value).strip("[]"), **words)


def plainly(name: str, label: str, meaning: str, value: object) -> Text:
    """From what any option declares, where the game has no words of its own. The value may be written already."""
    if (text := written(value)) in ("true", "false"):
        return switched(_(meaning), text == "true")
    if "." in name or meaning in (A_NUMBER, A_GUESS):  # several options may share one meaning
        return _("{label}: {value}.", label=_(label) if label else name, value=text.strip("[]"))
    return _("{meaning} Here it is {value}.", meaning=_(meaning), value=text.strip("[]"))


def switched(meaning: Text, is_on: bool) -> Text:
    return meaning if is_on else _("This does not apply: {rule}", rule=meaning)


def house_rule_switched(name: str, value: object, is_the_games_own: bool = False) -> Text:
    if is_the_games_own:
        words = (
            N_("Play with the rule “{rule}”.") if written(value) == "true" else N_("Play without the rule “{rule}”.")
        )
        return _(words, rule=name)
    if written(value) == "true":
        return _("Play with the house rule “{rule}”.", rule=name)
    return _("Play without the house rule “{rule}”.", rule=name)


def teams(seats: list[list[int]] | None) -> Text:
    if not seats:
        return _("Play without teams.")
    sides = [" + ".join(map(str, team)) for team in seats]
    against = reduce(lambda one, other: _("{one} against {other}", one=one, other=other), sides)
    return _("Play in teams of these seats: {value}. When one wins, so do his partners.", value=against)
