"""The `playtests` section of a config."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field, PlainSerializer

from balance.config.sections import Line, ReadAs, Section
from balance.config.studies import OR_A_WORD, ConfigSection
from balance.kit.values import Switch


class PlaytestsSpec(Section):
    model_config = ConfigDict(json_schema_extra={OR_A_WORD: True})

    file: Line
    columns: dict[str, Any] = Field({}, description="The title of any column that has another in the file.")
    apply: Annotated[bool, ReadAs(Switch())] = Field(
        True, description="Where the playtests refute the model's pace, use the pace that fits them."
    )


def _only_a_file(value: object) -> object:
    return value if isinstance(value, Mapping) else {"file": value}


def _in_short(spec: PlaytestsSpec | None) -> object:
    if spec is None:
        return ""
    return spec.file if spec.apply and not spec.columns else spec.model_dump(exclude_defaults=True)


SECTION = ConfigSection(
    Annotated[PlaytestsSpec | None, BeforeValidator(_only_a_file), PlainSerializer(_in_short)],
    "A table of games that people really played.",
)
