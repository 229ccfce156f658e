"""Writes how a policy chooses: each choice is worth what its formula gives, and a tie is settled by lot."""

from dataclasses import replace

from balance.house_rules.assembly import Table
from balance.house_rules.blocks import details_in
from balance.house_rules.expressions import HUGE, number
from balance.house_rules.program import begin, end
from balance.house_rules.running.instructions import Op
from balance.house_rules.scope import Held, Scope, Writing
from balance.kit.state import MAX_PARAMETERS
from balance.yaml_games.build import BEST
from balance.yaml_games.written import Strategy, Written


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
            _weigh_all(replace(outer, own_numbers=own), policy, best)
    end(outer, best)


def _weigh_all(scope: Scope, policy: Strategy, best: int) -> None:
    code = scope.code
    most, tied = code.variable(-HUGE), code.variable(0)
    with code.counting(scope.call("offered")) as (at, onward):
        worth = _worth(scope, policy, at)
        code.jump_if(code.result(Op.LESS, worth, most), onward)
        with code.when(code.result(Op.LESS, most, worth)):
            code.put(Op.MOVE, most, worth)
            code.set(tied, 0)
        code.add_one(tied)
        with code.when(code.plus(tied, -1)):
            code.jump_if(scope.call("own_choice", tied), onward)
        code.put(Op.MOVE, best, at)


def _worth(outer: Scope, policy: Strategy, at: int) -> int:
    code, writing = outer.code, outer.writing
    kinds = {int(kind): (kind.name, kind.words) for kind in writing.game.move_kinds}
    kinds |= {kind: answer for answer, kind in writing.answers.items()}
    worth, offered = code.variable(0), outer.call("part_of_answer", at, code.constant(0))
    for kind, (name, words) in kinds.items():
        if placed := policy.formulas.get(name):
            with code.section() as other:
                code.jump_on(Op.JUMP_UNLESS_EQUAL, offered, code.constant(kind), other)
                known = enumerate(details_in(words), start=1)
                details = {detail: outer.call("part_of_answer", at, code.constant(part)) for part, detail in known}
                scope = replace(
                    outer,
                    no_rival=other,
                    blamed=writing.blame(placed.keys),
                    rival=details.get("rival"),
                    amount=details.get("amount", details.get("target")),
                    card=Held(details["card"], code.load(pile_of_kind(writing, kind))) if "card" in details else None,
                )
                code.put(Op.MOVE, worth, number(scope, placed))
    return worth
