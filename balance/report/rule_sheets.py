"""rule-sheets.html: the whole rules of each rule set, the cards to cut out, and a form for playtests."""

from collections.abc import Iterator
from itertools import groupby, product

from balance.i18n import N_, _, bracketed, labelled, listed, retold, sentences
from balance.report.blocks import Block, CutOut, CutOuts, Heading, Paragraph, Rule, Rules
from balance.report.html import Article
from balance.report.playtest_form import paper_form
from balance.report.view import View
from balance.results.info import RulebookInfo, Rulebooks, RuleLine
from balance.rulebook.house_rules import ABOUT, BOARD, CARDS_OF, DURING_PLAY, TERMS

HOUSE_RULE, ASSUMED = "★", "°"
MOST_CUT_OUT = 600  # in all; past that, one of each card is drawn, with its number of copies
_PARTS = {
    "equipment": N_("Equipment"),
    "set_up": N_("Set-up"),
    "turn": N_("Your turn"),
    BOARD: N_("The board"),
    TERMS: N_("What the words mean"),
    DURING_PLAY: N_("House rules during play"),
    "cards": N_("The cards"),
    "end": N_("The end"),
    "options": N_("Other settings"),
}
_FOR_EACH = N_("Print this page once for each player. The rule sheet says which cards make his set.")
_LACKING = N_("Cards that the box lacks. Sleeve the deck, so that their backs look like the others.")
_EVENTS = N_("Event cards. Each names its deck, which is kept apart from the game's own cards.")


def all_rulebooks(view: View) -> list[tuple[str, RulebookInfo, Rulebooks]]:
    """The variants', and then those that studies leave."""
    of_studies = (
        Rulebooks.model_validate(info["rulebooks"]) for info in view.info.studies.values() if info.get("rulebooks")
    )
    shelves = filter(None, (view.info.rulebooks, *of_studies))
    return [(name, book, shelf) for shelf in shelves for name, book in shelf.books.items()]


def sheets(view: View, only: str | None = None) -> list[Article]:
    """Of every rule set, unless one is named."""
    books = sorted(
        all_rulebooks(view), key=lambda each: each[2] is view.info.rulebooks
    )  # what tuning found comes first
    books = [each for each in books if only in (None, each[0])]
    game = _(view.info.game.title)
    shelves = {id(shelf): shelf for _name, _book, shelf in books}
    told = {key: [(line.part, _rule(line)) for line in shelf.lines] for key, shelf in shelves.items()}
    rules: list[Article] = [
        (
            labelled(game, name if shelf is view.info.rulebooks else bracketed(name, _("found by tuning"))),
            [*_sheet(book, shelf.introduction, [told[id(shelf)][at] for at in book.lines])],
        )
        for name, book, shelf in books
    ]
    return [
        *rules,
        *_cut_outs(view, [(name, book) for name, book, _shelf in books]),
        paper_form(game, [name for name, *_rest in books]),
    ]


def _sizes(sizes: list[int]) -> str:
    runs = ([size for _at, size in run] for _key, run in groupby(enumerate(sizes), lambda pair: pair[1] - pair[0]))
    return listed(f"{run[0]}–{run[-1]}" if run[1:] else run[0] for run in runs)


def _rule(line: RuleLine) -> Rule:
    label, text = retold(line.label), retold(line.text)
    if line.copies is not None:
        label = f"{label} ×{line.copies}"
    if line.players:
        text = labelled(_("With {players} playing", players=_sizes(line.players)), text)
    label, outline = labelled(label, "") if label and text else label, [(at, retold(each)) for at, each in line.outline]
    return Rule(text + ASSUMED * line.assumed, label, line.is_house_rule, outline)


def _kind(part: str) -> str:
    return "cards" if part.startswith(CARDS_OF) else part


def _title(part: str, rules: list[Rule]) -> str:
    if part.startswith(CARDS_OF):
        return _("The “{name}” cards", name=part.removeprefix(CARDS_OF))
    is_the_games_own = part == DURING_PLAY and not rules[0].is_house_rule
    return _("During play") if is_the_games_own else _(_PARTS[part])


def read_back(shelf: Rulebooks) -> Iterator[Block]:
    """Its one sheet, with nothing to cut out."""
    [book] = shelf.books.values()
    lines = [(shelf.lines[at].part, _rule(shelf.lines[at])) for at in book.lines]
    return _sheet(book.model_copy(update={"played": book.players, "faces": []}), "", lines)


def _sheet(book: RulebookInfo, introduction: str, lines: list[tuple[str, Rule]]) -> Iterator[Block]:
    key = [labelled(_("Players"), _sizes(book.players))]
    if book.played != book.players:
        key = [bracketed(key[0], _("simulated with {players}", players=_sizes(book.played)))]
    if any(rule.is_house_rule for _part, rule in lines):
        key.append(_("{mark} marks a house rule: it differs from the box, and prevails.", mark=HOUSE_RULE))
    if any(rule.text.endswith(ASSUMED) for _part, rule in lines):
        key.append(_("{mark} marks a rule that is partly our assumption or reading.", mark=ASSUMED))
    yield Paragraph(" · ".join(key), quiet=True)
    if book.missing:
        yield Paragraph(
            _(
                "This sheet is not whole: the game's file has no words for these parts: {parts}. Its author can add them as its rulebook.",
                parts=listed(_(_PARTS[part]) for part in _PARTS if part in book.missing),
            )
        )
        if introduction:
            yield Paragraph(labelled(_("The file describes itself so"), _(introduction)))
    yield from (Paragraph(rule.text) for part, rule in lines if part == ABOUT)
    for kind in _PARTS:
        for part in dict.fromkeys(part for part, _rule in lines if _kind(part) == kind):
            rules = [rule for own, rule in lines if own == part]
            yield from (Heading(_title(part, rules)), Rules(rules, in_columns=kind == "cards" and len(rules) > 5))
    notes = [*(rule.text for part, rule in lines if part == "notes"), *map(retold, book.notes)]
    if book.faces:
        notes.append(_("The cards to cut out follow the rule sheets."))
    if notes:
        yield Paragraph(sentences(notes), quiet=True)


def _cut_outs(view: View, books: list[tuple[str, RulebookInfo]]) -> Iterator[Article]:
    """Rule sets that need the same cards share a page."""
    pages: dict[tuple[str, tuple[tuple[CutOut, int], ...]], list[str]] = {}
    for (name, book), are_events in product(books, (False, True)):
        own = (face for face in book.faces if face.is_an_event == are_events)
        if faces := tuple((CutOut(*map(retold, (face.name, face.detail, face.text))), face.copies) for face in own):
            note = _EVENTS if are_events else _FOR_EACH if book.faces_for_each else _LACKING
            pages.setdefault((note, faces), []).append(name)
    is_few = sum(copies for _note, faces in pages for _card, copies in faces) <= MOST_CUT_OUT
    for (note, faces), names in pages.items():
        notes = [_(note)]
        if view.info.cards_from_table and note != _EVENTS:
            notes.append(_("These are for one set of the cards."))
        if is_few:
            cards = [card for card, copies in faces for _copy in range(copies)]
        else:
            cards = [CutOut(f"{card.name} ×{copies}", card.detail, card.text) for card, copies in faces]
            notes.append(_("There are too many to draw them all, so each says how many copies to make."))
        yield (
            labelled(_("Cards to cut out"), listed(names)),
            [Paragraph(sentences(notes), quiet=True), CutOuts(cards, is_full_size=note != _FOR_EACH)],
        )
