"""The `playtests` section of a config."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import BeforeValidator, ConfigDict, Field, PlainSerializer

from balance.config.sections import Line, ReadAs, Section
from balance.config.studies import OR_A_WORD, ConfigSection
from balance.kit.values import Switch


class PlaytestsSpec(Section):
    model_config = ConfigDict(json_schema_extra={OR_A_WORD: True})

    file: Line
    apply: Annotated[bool, ReadAs(Switch())] = Field(
        True, description="Where the playtests refute the model's pace, use the pace that fits them."
    )


def _only_a_file(value: object) -> object:
    return value if isinstance(value, Mapping) else {"file": value}


def _in_short(spec: PlaytestsSpec | None) -> object:
    return "" if spec is None else spec.file if spec.apply else spec.model_dump()


SECTION = ConfigSection(
    Annotated[PlaytestsSpec | None, BeforeValidator(_only_a_file), PlainSerializer(_in_short)],
    "A table of games that people really played.",
)
