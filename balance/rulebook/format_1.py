"""Puts into words what a run of format 1 left to its report: the changes to the cards, and plain switches."""

from collections.abc import Iterator
from typing import Any

from balance.i18n import _, labelled, retold, stored
from balance.results.info import OF_THE_CARDS
from balance.rulebook import cards
from balance.rulebook.options import switched

Json = dict[str, Any]


def migrated(about: Json) -> Json:
    """A run's `about` as it is stored today."""
    if "changes" in about["variants"][about["baseline"]]:
        return about
    is_own_table = about.get("cards_from_table", False)

    def reworded(shelf: Json) -> Json:
        return shelf | {"lines": [_line(line, is_own_table) for line in shelf["lines"]]}

    variants = {
        group: {name: variant | {"changes": _changes(variant)} for name, variant in about.get(group, {}).items()}
        for group in ("variants", "found")
    }
    studies = {
        name: study | {"rulebooks": reworded(study["rulebooks"])} if study.get("rulebooks") else study
        for name, study in about["studies"].items()
    }
    return about | variants | {"studies": studies, "rulebooks": reworded(about.get("rulebooks") or _shelf(about))}


def _sentence(kept: Any) -> Any:
    values = kept["values"] if isinstance(kept, dict) else {}
    if "meaning" in values and values.get("value") in ("true", "false"):
        return switched(retold(values["meaning"]), values["value"] == "true").stored()
    return kept


def _card(kept: Json) -> cards.CardChange:
    changes = tuple((retold(detail), more) for detail, more in kept["changes"])
    return cards.CardChange(retold(kept["name"]), kept["box"], kept["copies"], changes)


def _changes(variant: Json) -> Json:
    """Which option a sentence was for is not known, so those go by number."""
    told = {name: labelled(name, retold(words)).stored() for name, words in variant.get("house_rules", {}).items()}
    told |= {f"({at})": _sentence(kept) for at, kept in enumerate(variant["instructions"]) if kept not in told.values()}
    other_cards = [*map(_card, variant["card_changes"])]
    return told | ({OF_THE_CARDS: cards.in_short(other_cards).stored()} if other_cards else {})


def _line(line: Json, is_own_table: bool) -> Json:
    if not line.get("change"):
        return line | {"text": _sentence(line.get("text", ""))}
    card = _card(line["change"])
    return line | {"label": stored(card.name), "text": cards.in_full(card, is_own_table).stored()}


def _shelf(about: Json) -> Json:
    """The first runs hold no whole rules, but only what differs from the box."""
    lines, books = list[Json](), {}
    sizes = sorted({table["players"] for table in about["tables"]})
    for name, variant in about["variants"].items():
        first = len(lines)
        lines += _differences(variant)
        notes = [*variant["beyond_box"], *filter(None, [variant["caveat"]])]
        books[name] = {"players": sizes, "played": sizes, "lines": [*range(first, len(lines))], "notes": notes}
    return {"lines": lines, "books": books}


def _differences(variant: Json) -> Iterator[Json]:
    yield {"part": "turn", "text": _("Play as the box says.").stored()}
    for sheet in (sheets := variant.get("sheets") or [variant]):
        marks = {"is_house_rule": True, "players": sheet["players"] if sheets[1:] else []}
        yield from ({"part": "set_up", "change": card, **marks} for card in sheet["card_changes"])
        yield from ({"part": "turn", "text": text, **marks} for text in sheet["instructions"])
