"""The next question, and a fix to adopt, each as changes to the config."""

from collections.abc import Iterator, Mapping
from typing import Any

from ruamel.yaml import YAML

from balance.config.experiment import Experiment
from balance.i18n import _
from balance.report.answer.next_steps import MOST_CHANGES, changes_to_try, to_fix
from balance.report.answer.verdict import focus
from balance.report.differences import differences
from balance.report.recommendation import Recommendation
from balance.report.view import View
from balance.studies.attribution.run import MAX_PARTS
from balance.studies.tune.info import TuneInfo

Changes = list[dict[str, Any]]
# For all the combinations of an attribution together, and the fewest for each.
GAMES_FOR_WHY, FEWEST_GAMES = 1_000_000, 500


def _set(above: list[str], values: Mapping[str, object]) -> Changes:
    """Key by key, so that each is written in the config's language."""
    return [{"keys": [*above, key], "value": value} for key, value in values.items()]


def _why(experiment: Experiment, view: View, advice: Recommendation) -> Iterator[tuple[str, Changes]]:
    for name in sorted(view.variants, key=lambda name: name != focus(view, advice).variant):
        own = experiment.variants[name].own
        if differing := sorted(differences(view, name, view.baseline), key=lambda option: option not in own):
            section: dict[str, object] = {"from": view.baseline, "to": name}
            if differing[MAX_PARTS:]:
                section["groups"] = {str(_("the other changes")): differing[MAX_PARTS - 1 :]}
            scenarios = len(view.tables) * 2 ** len(differing[:MAX_PARTS])
            if (games := max(FEWEST_GAMES, round(GAMES_FOR_WHY // scenarios, -2))) < experiment.games_as_written:
                section["games"] = games
            yield name, _set(["attribution"], section)


def _fix(view: View, advice: Recommendation) -> Iterator[tuple[str, Changes]]:
    if (rules := to_fix(view, advice)) and (tries := changes_to_try(view, rules)):
        defaults = {row.metric: row.max for row in rules.goals if view.has_default_goals}  # a search takes none
        goals = [change for metric, most in defaults.items() for change in _set(["goals", metric], {"max": most})]
        search = _set(["tune"], {"from": rules.variant, "most_changes": MOST_CHANGES}) + _set(["tune", "vary"], tries)
        yield rules.variant, goals + search


def offers(experiment: Experiment, view: View, advice: Recommendation) -> dict[str, list[tuple[str, Changes]]]:
    """For each study, the variants that it can be asked of, the likeliest first."""
    return {
        "attribution": [*_why(experiment, view, advice)],
        "tune": [*_fix(view, advice)],
        "exploit": [("", _set([], {"exploit": {}}))] if experiment.game.names_winners else [],
    }


def adoption(view: View) -> Changes:
    """What a search found becomes a variant, and the search is dropped."""
    if not view.info.found:
        return []
    [options] = YAML(typ="safe").load(view.study("tune", TuneInfo).variant.splitlines()[-1]).values()
    return [*_set(["variants"], dict.fromkeys(view.info.found, options)), {"keys": ["tune"], "remove": True}]
