"""What to do differently from the box: all that a run holds if it was stored before runs had whole rules."""

from balance.i18n import _, labelled, listed, retold
from balance.report.blocks import Block, Bullets, Cell, Grid, Heading, Paragraph
from balance.report.html import Article
from balance.report.view import View
from balance.results.info import CardChange, RuleSheet


def rule_sheets(view: View) -> list[Article]:
    game = _(view.info.game.title)
    return [
        (labelled(game, view.name(variant)), _sheet(view, variant, sheet))
        for variant, described in view.info.variants.items()
        for sheet in described.sheets or [described]
    ]


def _sheet(view: View, variant: str, described: RuleSheet) -> list[Block]:
    instructions, cards = list(map(retold, described.instructions)), described.card_changes
    blocks: list[Block] = []
    if sizes := described.players:
        blocks.append(Paragraph(_("For {players} players.", players=_(" or ").join(map(str, sizes)))))
    if cards and not any(card.box for card in cards):
        counts: list[list[Cell | str]] = [
            [retold(card.name), Cell(str(card.copies), number=card.copies)] for card in cards
        ]
        blocks += [Heading(_("Before you start")), Grid([_("Add these cards"), _("Copies")], counts)]
    elif cards:
        header = [_("Card"), _("In the box"), _("Play with"), _("What to do")]
        rows: list[list[Cell | str]] = [
            [
                retold(card.name),
                *(Cell(str(count), number=count) for count in (card.box, card.copies)),
                to_own_card(card) if view.info.cards_from_table else what_to_do(card),
            ]
            for card in cards
        ]
        note = _(
            "The box's counts are from the built-in list, which is partly assumed. If yours differ, go by the number to play with."
        )
        blocks += [Heading(_("Before you start")), Grid(header, rows)]
        blocks += [] if view.info.cards_from_table else [Paragraph(note, quiet=True)]
    if instructions:
        blocks += [Heading(_("Play as the box says, except")), Bullets(instructions)]
    else:
        blocks.append(Paragraph(_("Play as the box says.")))
    if not cards:
        blocks.append(Paragraph(_("No card is added or taken out.")))
    notes = [*map(retold, described.beyond_box), *view.caveats([variant])]
    return [*blocks, *(Paragraph(text, quiet=True) for text in notes)]


def to_own_card(card: CardChange) -> Cell:
    """A card whose numbers change is the same card, written on."""
    more = card.copies - card.box
    actions = [_("add {count}", count=more) if more > 0 else _("take out {count}", count=-more)] if more else []
    old, new = (listed(retold(detail) for detail, change in card.changes if sign * change > 0) for sign in (-1, 1))
    if len(card.changes) > 1:
        actions.append(_("change “{old}” to “{new}”", old=old or "0", new=new or "0"))
    return Cell(listed(actions), new if len(card.changes) == 1 else "")


def what_to_do(card: CardChange) -> Cell:
    """With the particular cards, where they are not all alike."""
    actions, details = [], []
    for sign in (1, -1):
        if changes := [(retold(detail), sign * change) for detail, change in card.changes if sign * change > 0]:
            total = sum(copies for _detail, copies in changes)
            actions.append(_("add {count}", count=total) if sign > 0 else _("take out {count}", count=total))
            if named := listed(f"{detail} {sign * copies:+}".replace("-", "−") for detail, copies in changes if detail):
                details.append(named)
    return Cell(listed(actions), _("; ").join(details))
