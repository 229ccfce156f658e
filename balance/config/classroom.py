"""What a teacher knows of her class, and the tables that follow from it."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from balance.config.document import Document
from balance.config.sections import ReadAs
from balance.config.studies import StudySpec
from balance.errors import InputError
from balance.i18n import Text, _, spelt
from balance.kit.game import Game
from balance.kit.state import MAX_PLAYERS
from balance.kit.values import Value, Whole
from balance.play.tallies import MAX_MINUTES
from balance.results.lesson import Lesson

CLASSROOM = "classroom"
_COUNT = Whole(1, 1000)


class Tables(Value):
    def read(self, value: object) -> int | list[int]:
        """Their number, or the size of each."""
        try:
            if not isinstance(value, Mapping):
                return int(_COUNT.read(value))
            counts = [(Whole(1, MAX_PLAYERS).read(size), Whole(0, 1000).read(count)) for size, count in value.items()]
        except InputError:
            raise self.refuse(value) from None
        if not (sizes := [size for size, count in counts for _table in range(count)]):
            raise self.refuse(value)
        return sorted(sizes, reverse=True)

    def allowed(self) -> Text:
        return _("a number from 1 to 1000, or {example} for three tables of 4 and two of 5", example="{4: 3, 5: 2}")

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [_COUNT.schema(), {"type": "object", "additionalProperties": Whole(0, 1000).schema()}]}


class ClassroomSpec(StudySpec):
    pupils: Annotated[int, ReadAs(_COUNT)] = Field(0, description="How many play.")
    sets: Annotated[int, ReadAs(_COUNT)] = Field(0, description="How many copies of the game you have.")
    tables: Annotated[int | list[int], ReadAs(Tables())] = Field(
        0, description="In place of pupils and sets: how many tables, or how many of each size, as {4: 3, 5: 2}."
    )
    minutes: Annotated[int, ReadAs(Whole(1, MAX_MINUTES))] = Field(description="The length of the lesson.")
    set_up: Annotated[int, ReadAs(Whole(0, MAX_MINUTES))] = Field(0, description="Minutes of it in which nobody plays.")


def lesson_of(spec: ClassroomSpec, game: Game, document: Document) -> Lesson:
    if spec.set_up >= spec.minutes:
        raise document.error([CLASSROOM, "set_up"], _("The set-up leaves no time to play."))
    if (spec.pupils or spec.sets) if spec.tables else not (spec.pupils and spec.sets):
        both = f"{spelt('pupils')}: {spec.pupils or 32}, {spelt('sets')}: {spec.sets or 8}"
        problem = _(
            "Give both the pupils and the sets of the game, as in {both}, or only the tables, as in {tables}.",
            both=both,
            tables=f"{spelt('tables')}: {{4: 3, 5: 2}}",
        )
        raise document.error([CLASSROOM], problem)
    if spec.tables and isinstance(spec.tables, int):
        return Lesson(tables=spec.tables, minutes=spec.minutes, set_up=spec.set_up)
    seated = spec.tables if isinstance(spec.tables, list) else _seated(spec.pupils, spec.sets, game)
    if misfit := next((size for size in seated if size not in game.players), None):
        if spec.tables:
            raise document.error([CLASSROOM, "tables"], not_for(game, misfit))
        raise document.error([CLASSROOM], _how_to_fit(spec, game, misfit))
    return Lesson(tables=len(seated), minutes=spec.minutes, set_up=spec.set_up, seated=seated)


def not_for(game: Game, size: int) -> Text:
    fewest, most = game.players[0], game.players[-1]
    return _("This game is for {fewest} to {most} players, not {given}.", fewest=fewest, most=most, given=size)


def _seated(pupils: int, sets: int, game: Game) -> list[int]:
    """At as many tables as can be, as evenly as can be."""
    tables = max(1, min(sets, pupils // game.players[0]))
    each, over = divmod(pupils, tables)
    return [each + 1] * over + [each] * (tables - over)


def _how_to_fit(spec: ClassroomSpec, game: Game, misfit: int) -> Text:
    """With more sets if that is enough, or else with as many pupils as can have a seat."""
    fewest, most = game.players[0], game.players[-1]
    pupils, sets = next(
        (pupils, sets)
        for pupils in range(max(fewest, spec.pupils), 0, -1)
        for sets in (*range(spec.sets, pupils + 1), *range(spec.sets, 0, -1))
        if all(size in game.players for size in _seated(pupils, sets, game))
    )
    setting = f"{spelt('pupils')}: {pupils}, {spelt('sets')}: {sets}"
    span = _("{low} to {high}", low=fewest, high=most) if fewest < most else most
    words = {"size": misfit, "sizes": span, "setting": setting}
    if pupils != spec.pupils:
        return _(
            "That makes a table of {size}, and this game seats {sizes}. The nearest that fits is {setting}.", **words
        )
    return _(
        "That makes a table of {size}, and this game seats {sizes}. Write {setting}. If pupils share a seat, count them as one.",
        **words,
    )


def sizes_with(lesson: Lesson | None, sizes: list[int], key: str, document: Document) -> list[int]:
    """Those to play. `sizes` are what the config's `key` gives, and must have the class's among them."""
    needed = sorted(set(lesson.seated)) if lesson else []
    if lesson and sizes and not set(needed) <= set(sizes):
        problem = _(
            "The class sits at tables of {tables}. Remove {key}, or write {setting} in its place.",
            tables="+".join(map(str, lesson.seated)),
            key=spelt(key),
            setting=f"{spelt('players')}: {sorted({*needed, *sizes})}",
        )
        raise document.error([key], problem)
    return sizes or needed
