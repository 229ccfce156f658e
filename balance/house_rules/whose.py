"""Refuses a formula about other players that does not say whose fact it reads, as in "everyone goes home"."""

from collections.abc import Collection

from balance.errors import InputError, quoted
from balance.house_rules.expressions import Expression
from balance.house_rules.formula import Call, Name, Node, names_in, shown
from balance.house_rules.rule import Placed, at
from balance.house_rules.scope import Scope
from balance.house_rules.vocabulary import WHOSE, spelt_like
from balance.i18n import _


def check_says_whose(scope: Scope, placed: Placed | None, who: str) -> None:
    """`who` is whom `each` stands for. One who names that player or himself anywhere in it knows the difference."""
    if not placed or who == "me":
        return
    tree = placed.formula.tree
    if any(WHOSE.get(name.parts[0]) in ("each", "me", who) for name in names_in(tree)):
        return
    if not (bare := [name for name in names_in(tree) if Expression(scope).is_of_one_player(name)]):
        return
    each, mine = (quoted(shown(_said_of(whose, tree, bare))) for whose in ("each", "me"))
    with at(placed.keys):
        if not scope.has_me:
            raise InputError(
                _("Say whose {name} it is. For each one's own, write {each}.", name=str(bare[0]), each=each)
            )
        problem = _(
            "Say whose {name} it is. For that of the player who is hit, write {each}. For that of the player whose turn or moment it is, write {mine}.",
            name=str(bare[0]),
            each=each,
            mine=mine,
        )
        raise InputError(problem)


def _said_of(whose: str, node: Node, bare: Collection[Name]) -> Node:
    def owned(name: Name) -> Name:
        return Name((spelt_like(name, WHOSE, whose), *name.parts)) if name in bare else name

    if isinstance(node, Call):
        return Call(owned(node.name), tuple(_said_of(whose, each, bare) for each in node.arguments))
    return owned(node) if isinstance(node, Name) else node
