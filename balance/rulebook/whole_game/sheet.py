"""The whole sheet, how it differs from the box's, and what the game's file left unsaid."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from balance.house_rules.formula import names_in
from balance.house_rules.rule import formulas_in
from balance.house_rules.types import is_test
from balance.i18n import (
    Text,
    _,
    in_either_language,
    labelled,
    language,
    listed,
    retold,
    sentences,
    speaking,
    stored,
    written,
)
from balance.kit.rulebook import Line
from balance.kit.sheets import Sheet, fold
from balance.rulebook.cards import MOST_NAMED
from balance.rulebook.fine_print import dice_for, understood
from balance.rulebook.house_rules import ABOUT, BOARD, DURING_PLAY, TERMS
from balance.rulebook.names import in_quotes
from balance.rulebook.steps import in_both, stopped
from balance.rulebook.whole_game import board, decks
from balance.rulebook.whole_game.ending import ending, time_limit, who_is_ahead
from balance.rulebook.whole_game.equipment import equipment
from balance.rulebook.whole_game.telling import Played
from balance.yaml_games import keys
from balance.yaml_games.outline import BOARD_FILE, SQUARE, START

Lines = Iterable[tuple[str, Line]]  # each with its part of the sheet


def whole_sheet(played: Played) -> dict[str, list[Line]]:
    parts: dict[str, list[Line]] = {}
    for part, line in _in_both(partial(_lines, played)):
        parts.setdefault(part, []).append(line)
    return parts


def no_longer(ours: Played, box: Played) -> Lines:
    """What the box has and this rule set lacks."""
    return _in_both(lambda: ((BOARD, line) for line in board.idle_now(ours, box)))


def card_uses(played: Played) -> dict[str, Text]:
    """To stand on each card itself."""
    lines = _in_both(lambda: decks.uses(played).items())
    return {name: in_both(partial(_in_one, line)) for name, line in lines}


def _in_both(say: Callable[[], Lines]) -> Lines:
    with speaking("en"):
        english = [*say()]
    with speaking("zh-Hant"):
        chinese = [*say()]

    def both(one: str, other: str) -> str:
        return one and in_either_language(str(one), str(other))

    for (part, one), (_part, other) in zip(english, chinese, strict=True):
        outline = tuple((depth, both(a, b)) for (depth, a), (_depth, b) in zip(one.outline, other.outline, strict=True))
        yield part, one._replace(text=both(one.text, other.text), label=both(one.label, other.label), outline=outline)


def _in_one(line: Line) -> str:
    texts = (retold(stored(text)) for text in (line.text, *(text for _depth, text in line.outline)))
    return labelled(retold(stored(line.label)), sentences(texts)) if line.label else sentences(texts)


def _lines(played: Played) -> Lines:
    game, written, spec = played.game, played.written, played.outline.board
    formulas, rule = [*formulas_in(played.steps), *written.formulas.values()], played.as_a_rule()
    order = [Line(_("Take turns in the order of the seats, from seat 1."))] * (played.outline.players[1] > 1)
    pieces = [board.start(played, spec)] if spec else []
    parts: dict[str, Iterable[Line]] = {
        ABOUT: [Line(written.text)] if written.text else [],
        "equipment": [*equipment(played), *map(Line, dice_for(rule.name, formulas, played.teller().types))],
        "set_up": [*pieces, *played.lines(written.set_up, played.teller(has_me=False)), *order],
        "turn": played.lines(written.turn, played.teller()),
        BOARD: board.board_rules(played, spec) if spec else [],
        TERMS: _terms(played),
        DURING_PLAY: map(Line, understood(game, [rule])),
        "end": ending(played),
    }
    yield from ((part, line) for part, lines in parts.items() for line in lines)
    yield from decks.decks(played)


def _terms(played: Played) -> Iterator[Line]:
    """Each name that the sheet uses. The game's own steps say a number as its value, unless a rule sets it."""
    file, by_rules = played.written, [each for rule in played.rules for each in rule.formulas()]
    score = [*filter(None, [file.formulas.get("score")])]
    used = played.names_read([*formulas_in(played.steps), *by_rules, *score]) | {*map(fold, played.ruled)}
    by_name = {fold(name.parts[-1]) for each in by_rules for name in names_in(each.formula.tree)}
    for name in (name for name in played.numbers if fold(name) in by_name or name in played.ruled):
        yield Line(_("{clause}.", clause=written(played.options[name])), name.replace("_", " "))
    for name, placed in ((name, placed) for name, placed in file.formulas.items() if fold(name) in used):
        teller, tree = played.teller(), placed.formula.tree
        text = _("This holds if {test}.", test=teller.test(tree)) if is_test(tree) else stopped(teller.amount(tree))
        label = _("Score") if name == "score" else name.replace("_", " ")
        yield Line(text, label, assumed=played.rests_on_a_guess([placed]))
    for name, steps in file.actions.items():
        yield played.does(steps, name.replace("_", " "))


def changed_options(ours: Played, box: Played) -> Iterator[tuple[str, Text]]:
    """Those for which no option has words of its own."""
    for name, value in ours.options.items():
        if value != box.options.get(name) and (text := in_both(partial(_change, ours, box, name))):
            yield name, text


def _change(ours: Played, box: Played, name: str) -> str:
    group, _dot, counter = name.partition(".")
    if name == "time_limit":
        return time_limit(ours) or _("There is no time limit.")
    if group == START and counter == SQUARE and ours.outline.board:
        return board.start(ours, ours.outline.board).text
    if group == START:
        return _("“{name}” starts at {start}.", name=counter.replace("_", " "), start=ours.options[name])
    if name == BOARD_FILE and (spec := ours.outline.board):
        usual = [*board.board_rules(box, spec)]
        lines = [*(line for line in board.board_rules(ours, spec) if line not in usual), *board.idle_now(ours, box)]
    elif isinstance(ours.options[name], Sheet):
        before, now = decks.uses(box), decks.uses(ours)
        rows = {card: line for card, line in now.items() if line != before.get(card, line)}
        lines = [line._replace(text=line.text or _("It does nothing."), label=card) for card, line in rows.items()]
    else:
        return ""
    more = [_("The rule sheet has more changes.")] if lines[MOST_NAMED:] else []
    return sentences([*map(_in_one, lines[:MOST_NAMED]), *more])


def assumed(played: Played) -> Iterator[str]:
    """Each with the key that would say otherwise."""
    outline, given = played.outline, played.written.given
    if "players" not in given:
        yield labelled(
            _spelt("players"),
            _("The game is for {least} to {most} players.", least=outline.players[0], most=outline.players[1]),
        )
    if "seconds" not in given:
        yield labelled(_spelt("seconds"), _("A turn takes {seconds} seconds.", seconds=written(outline.seconds)))
    if "score" not in given and not outline.is_cooperative:
        yield labelled(_spelt("score"), who_is_ahead(played) if outline.has_score else _("Nobody counts as ahead."))
    if outline.board and "past_the_end" not in given:
        yield labelled(
            _spelt("past_the_end"), board.past_the_end(outline.board, outline.board.read(played.options).squares)
        )
    yield from _left_to_chance(played)


def _left_to_chance(played: Played) -> Iterator[str]:
    policies = played.written.policies
    if played.outline.moves and not policies:
        yield labelled(_spelt("policies"), _("The players make every choice by lot."))
    for name, policy in policies.items():
        if left := [in_quotes(choice) for choice in policy.unweighed]:
            text = _(
                "{name} has no formula for {choices}. Such a choice is worth 0, and a tie is drawn by lot.",
                name=in_quotes(name),
                choices=listed(left),
            )
            yield labelled(_spelt("policies"), text)


def _spelt(key: str) -> str:
    names = keys.GAME.names if key in keys.GAME.meanings else keys.BOARD.names
    return key if language() == "en" else names.in_chinese(key)
