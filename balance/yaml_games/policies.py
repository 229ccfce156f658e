"""Reads a policy, and writes how it chooses: each choice is worth what its formula gives, and a tie is settled by lot."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from balance.chinese import SPELLINGS
from balance.errors import InputError
from balance.house_rules.assembly import Table
from balance.house_rules.blocks import details_in
from balance.house_rules.expressions import HUGE, number
from balance.house_rules.program import begin, end
from balance.house_rules.reading import NUMBER, check_name
from balance.house_rules.rule import Placed, at
from balance.house_rules.running.instructions import Op
from balance.house_rules.scope import Coded, Held, Scope, Worked, Writing
from balance.house_rules.steps import Entries, entries_of, formula
from balance.house_rules.vocabulary import KEYS, spelt_like
from balance.i18n import N_, _
from balance.kit.game import LEARNED, SEARCH
from balance.kit.sheets import Names, word_code
from balance.kit.state import MAX_PARAMETERS
from balance.kit.values import Words
from balance.yaml_games.build import BEST
from balance.yaml_games.choices import Offered
from balance.yaml_games.components import given_or
from balance.yaml_games.written import Strategy, Written


def read_policies(given: Entries, choices: Mapping[str, Offered], taken: Sequence[str]) -> dict[str, Strategy]:
    """`taken` has the names that formulas know."""
    supplied = [word for name in ("random", SEARCH, LEARNED) for word in (name, *SPELLINGS["policies"][name])]
    own_keys = {key: KEYS.spellings[key][1:] for key in ("text", "with")}
    known = Names({name: offered.chinese for name, offered in choices.items()} | own_keys)
    policies, room = {}, MAX_PARAMETERS
    for name, (body, keys) in given.items():
        with at(keys):
            check_name(name, supplied)
        entries, numbers = entries_of(body, keys, known), dict[str, float]()
        for own, (value, place) in entries_of(*entries["with"], None).items() if "with" in entries else ():
            with at(place):
                check_name(own, (*taken, *numbers, "name", "budget", "mistake_rate"))
                numbers[own] = NUMBER.read(value)
                if (room := room - 1) < 0:
                    raise InputError(_("At most {most} can be listed here.", most=MAX_PARAMETERS))
        text = given_or(entries, "text", Words(500).read, N_("A policy of the game's file."))
        formulas = {key: formula(*entry) for key, entry in entries.items() if key not in own_keys}
        unweighed = [spelt_like(name, known, choice) for choice in choices if choice not in formulas]
        policies[name] = Strategy(text, numbers, formulas, unweighed)
    return policies


def pile_of_kind(writing: Writing, kind: int) -> Table:
    """The one from which its cards were last offered."""
    return writing.code.cells(("pile of", kind), [0])


def write_best(writing: Writing, written: Written, entry: int) -> None:
    """It gives the place of the choice among those offered."""
    code, (_entry, outer, _usual) = writing.code, begin(writing, BEST, entry)
    me, best = outer.rival or 0, code.variable(0)
    outer = replace(outer, me=me, looker=me, rival=None, is_real=False, may_ask=False)
    first_slot = code.result(Op.MULTIPLY, me, code.constant(MAX_PARAMETERS))
    for place, (name, policy) in enumerate(written.policies.items()):
        with code.section() as other:
            code.jump_on(Op.JUMP_UNLESS_EQUAL, outer.detail, code.constant(place), other)
            slots = {each.name: slot for slot, each in enumerate(writing.game.parameters) if each.policy == name}
            own = {each: code.read("kit_seat_parameters", code.plus(first_slot, slot)) for each, slot in slots.items()}
            _weigh_all(replace(outer, own_numbers=own), written, policy, best)
    end(outer, best)


def _weigh_all(scope: Scope, written: Written, policy: Strategy, best: int) -> None:
    code = scope.code
    most, tied = code.variable(-HUGE), code.variable(0)
    with code.counting(scope.call("offered")) as (place, onward):
        worth = _worth(scope, written, policy, place)
        code.jump_if(code.result(Op.LESS, worth, most), onward)
        with code.when(code.result(Op.LESS, most, worth)):
            code.put(Op.MOVE, most, worth)
            code.set(tied, 0)
        code.add_one(tied)
        with code.when(code.plus(tied, -1)):
            code.jump_if(scope.call("own_choice", tied), onward)
        code.put(Op.MOVE, best, place)


def _choice(scope: Scope, written: Written, details: Mapping[str, int]) -> Worked | None:
    if "word" not in details:
        return Worked(details["target"]) if "target" in details else None
    words = written.outline.words
    codes = scope.code.column("words", lambda: [*map(word_code, words)])
    return Worked(scope.code.look_up(codes, details["word"]), Coded(dict.fromkeys(words, ())))


def _worth(outer: Scope, written: Written, policy: Strategy, place: int) -> int:
    code, writing = outer.code, outer.writing
    kinds = {int(kind): (kind.name, kind.words) for kind in writing.game.move_kinds}
    kinds |= {kind: answer for answer, kind in writing.answers.items()}
    worth, offered = code.variable(0), outer.call("part_of_answer", place, code.constant(0))
    for kind, (name, words) in kinds.items():
        if placed := policy.formulas.get(name):
            with code.section() as other:
                code.jump_on(Op.JUMP_UNLESS_EQUAL, offered, code.constant(kind), other)
                known = enumerate(details_in(words), start=1)
                details = {detail: outer.call("part_of_answer", place, code.constant(part)) for part, detail in known}
                scope = replace(
                    outer,
                    no_rival=other,
                    blamed=writing.blame(placed.keys),
                    rival=details.get("rival"),
                    amount=details.get("amount"),
                    choice=_choice(outer, written, details),
                    card=Held(details["card"], code.load(pile_of_kind(writing, kind))) if "card" in details else None,
                )
                code.put(Op.MOVE, worth, _value_of(scope, written, placed))
    return worth


def _value_of(scope: Scope, written: Written, placed: Placed) -> int:
    """No is worth -1. As 0, it would tie with a choice that has no formula, and be chosen half the time."""
    code, value = scope.code, number(scope, placed)
    return code.result(Op.SUBTRACT, value, code.is_zero(value)) if written.is_yes_or_no(placed) else value
