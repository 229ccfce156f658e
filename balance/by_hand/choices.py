"""Her legal moves, in words."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from balance.by_hand.foresight import foreseen
from balance.by_hand.game import HandGame
from balance.by_hand.sight import is_card
from balance.by_hand.steps import Step
from balance.errors import BalanceError
from balance.house_rules.running.common import INSTEAD_OF_TURN
from balance.house_rules.running.extended import MOST_EXTENSIONS
from balance.house_rules.running.layout import Question
from balance.house_rules.running.questions import ACCEPT, asking_effects
from balance.i18n import Text, _, bracketed
from balance.kit.state import NOBODY
from balance.replays.story import Happening

MOST_CHOICES, MOST_UNGROUPED = 20_000, 8
MOST_FORESEEN = 100  # moves that are each tried on copies


class Choice(NamedTuple):
    name: str  # by which the page knows it
    steps: list[Step]


def _question(game: HandGame) -> int | None:
    rules = getattr(game.state, "house_rules", None)
    return rules.question if rules and rules.asked != NOBODY else None


def asking_rule(game: HandGame) -> int | None:
    """Its place among those that are on."""
    if game.is_over or (question := _question(game)) is None:
        return None
    only_goes_on = question <= Question.LISTED and not game.move_in_words(game.legal[0])
    return None if only_goes_on or (about := game.state.house_rules.about) not in range(len(game.rules)) else int(about)


def named_moves(game: HandGame) -> dict[str, int]:
    """A card that she must pick blind is known by its place, so that its number is not sent."""
    if _picks_blind(game):
        return {f"#{place + 1}": move for place, move in enumerate(game.legal)}
    return {str(move): move for move in game.legal}


def _picks_blind(game: HandGame) -> bool:
    question = _question(game)
    if question is None or question > Question.LISTED or not game.sight.has_components:
        return False
    said = filter(None, map(game.move_in_words, game.legal))
    cards = {card for each in said for field, card in each.numbers.items() if is_card(field)}
    return not cards <= game.sight.cards_in_view()


def choices(game: HandGame) -> list[Choice]:
    if len(moves := named_moves(game)) > MOST_CHOICES:
        raise BalanceError(_("There are more than {most} moves to choose from here.", most=f"{MOST_CHOICES:,}"))
    with game.scenario.blaming(game.state):
        is_blind = _picks_blind(game)
        found = [Choice(name, _steps(game, move, len(moves), is_blind)) for name, move in moves.items()]
    return [*_told_apart(found)]


def _told_apart(found: list[Choice]) -> Iterator[Choice]:
    def words(choice: Choice) -> tuple[str, ...]:
        return tuple(step.words for step in choice.steps)

    alike, before = Counter(map(words, found)), Counter[tuple[str, ...]]()
    for choice in found:
        before[key := words(choice)] += 1
        if not choice.steps:
            yield Choice(choice.name, [Step(_("Choice {number}", number=before[key]) if found[1:] else _("Go on"))])
        elif alike[key] > 1:
            last = choice.steps[-1]
            yield Choice(choice.name, [*choice.steps[:-1], Step(bracketed(last.words, before[key]), last.places)])
        else:
            yield choice


def _steps(game: HandGame, move: int, among: int, is_blind: bool) -> list[Step]:
    question, built_in = _question(game), game.sight.built_in
    if question in (Question.OPTIONAL, Question.OPEN):
        return [Step(_("Use this rule") if move == ACCEPT else _("Do not use it"))]
    if question is not None and question >= 0 and (steps := _for_an_effect(game, question, move)):
        return steps
    if built_in and question is None and move < 0:  # of a rules file
        own, extension = divmod(-1 - move, MOST_EXTENSIONS)
        name = game.rules[game.state.extension_place[extension] - 1].name
        does = foreseen(game, move) if among <= MOST_FORESEEN else ""
        return [Step(_("Use the house rule “{name}”", name=name)), Step(does or _("Choice {number}", number=own))]
    if built_in and question is None:
        offers = [rule.name for rule in game.rules if rule.when and rule.when.name == INSTEAD_OF_TURN.name]
        return built_in.steps(game, game.state, move, offers)
    if said := game.move_in_words(move):
        return _as_declared(game, said, among > MOST_UNGROUPED, is_blind)
    return [Step(does)] if 1 < among <= MOST_FORESEEN and (does := foreseen(game, move)) else []


def _for_an_effect(game: HandGame, question: int, answer: int) -> list[Step]:
    effect = asking_effects(game.scenario.game)[question]
    if effect.things:
        facts = (fact for fact in game.scenario.game.hooks.facts if fact.things is effect.things)
        names = (game.name(fact.name, answer).words for fact in facts)
        places = (answer,) if game.sight.built_in else ()
        return [Step(words, places) for words in names if not words.isdigit()][:1]
    return [Step(game.name("card", answer).words)] if effect.kinds else []


def _as_declared(game: HandGame, said: Happening, is_grouped: bool, is_blind: bool) -> list[Step]:
    """Where there are many, the details are chosen one by one."""
    does = said.names["kind"].words
    assert isinstance(does, Text)
    details = {
        field: _("a hidden card") if is_blind and is_card(field) else words for field, words in does.values.items()
    }
    squares = game.scenario.game.squares(game.scenario.settings) if "target" in details else ()
    places = tuple(at for at, square in enumerate(squares) if square.number == said.numbers.get("target"))
    known = range(0 if is_grouped else len(details), len(details) + 1)
    return [
        Step(_(does.message, **dict.fromkeys(details, "…") | dict([*details.items()][:count])), places)
        for count in known
    ]
