"""How the game ends, and who wins."""

from collections.abc import Iterator

from balance.house_rules.formula import Call, function_of
from balance.house_rules.rule import Block, Step, formulas_in, players_in
from balance.i18n import N_, _, ngettext, sentences, written
from balance.kit.rulebook import Line
from balance.rulebook.house_rules import BY_LOT
from balance.rulebook.steps import stopped
from balance.rulebook.whole_game.telling import Played

_BY_STANDING = {"leader", "last"}


def ending(played: Played) -> Iterator[Line]:
    outline, end = played.outline, played.written.end
    is_a_contest = not outline.is_cooperative and outline.players[1] > 1
    if outline.is_cooperative:
        yield Line(_("All the players win or lose together."))
    yield from (_way_to_end(played, step) for step in end)
    if end:
        reads_the_round = played.reads(formulas_in(end), "round")
        when = (
            _("Check after every turn, and as each round begins.") if reads_the_round else _("Check after every turn.")
        )
        shared = [_("Players who win at the same time share the win.")] * bool(is_a_contest and played.uses("win"))
        yield Line(sentences([when, *shared]))
    if is_a_contest and played.uses("lose"):
        yield Line(_("When only one player or team is left in the game, that one wins."))
    if limit := time_limit(played):
        yield Line(limit)
    if limit or played.uses("end_game"):
        yield Line(_who_wins(played))
    elif not (played.uses("win") or played.uses("lose")):
        yield Line(_("No rule ends this game."))
    if played.written.score and _is_ranked(played):
        yield Line(sentences([who_is_ahead(played), *[_(BY_LOT)] * bool(players_in(played.steps) & _BY_STANDING)]))


def time_limit(played: Played) -> str:
    if (minutes := played.options["time_limit"]) is None:
        return ""
    return ngettext(
        "After {minutes} minute, finish the turn, and the game ends.",
        "After {minutes} minutes, finish the turn, and the game ends.",
        written(minutes),
        minutes=written(minutes),
    )


def _way_to_end(played: Played, step: Step | Block) -> Line:
    """What happens comes first, where it is one thing."""
    [line], teller = played.lines([step], played.teller(N_("a player"))), played.teller(N_("a player"))
    if not (isinstance(step, Block) and step.condition and not step.otherwise):
        return line
    told = teller.steps([step._replace(condition=None)])
    if told[1:] or told[0].under or told[0].is_conditional:
        return line
    words = _("{effect} if {test}", effect=told[0].words, test=teller.test(step.condition.formula.tree))
    return line._replace(text=stopped(words))


def _who_wins(played: Played) -> str:
    if played.outline.is_cooperative:
        return _("If the game ends before the players have won, they lose.")
    if played.outline.has_score:
        return _("If the game ends before anyone has won, whoever is ahead wins. Those who tie share the win.")
    if played.uses("win") or played.uses("lose"):
        return _("If the game ends before anyone has won, nobody wins.")
    return _("This game has no winner.")


def _is_ranked(played: Played) -> bool:
    """Whether it ever matters to the players who is ahead."""
    steps = [*played.steps, *(step for rule in played.rules for step in rule.all_steps)]
    formulas = [*formulas_in(steps), *(each for rule in played.rules for each in rule.formulas())]
    is_read = played.reads(formulas, "rivals_ahead", "rivals_behind") or players_in(steps) & _BY_STANDING
    return bool(is_read or (not played.outline.is_cooperative and (time_limit(played) or played.uses("end_game"))))


def who_is_ahead(played: Played) -> str:
    assert played.written.score
    own, teller = played.written.formulas.get("score"), played.teller("")
    tree = (own if own and "score" not in played.ruled else played.written.score).formula.tree
    if isinstance(tree, Call) and function_of(tree) == "-" and tree.arguments[0] == 0:
        return _("A player is ahead of another if this is lower: {score}.", score=teller.amount(tree.arguments[1]))
    return _("A player is ahead of another if this is higher: {score}.", score=teller.amount(tree))
