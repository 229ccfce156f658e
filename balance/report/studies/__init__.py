"""What the report says of each study: a `headline` for the answer, and a `section` of its own."""

from balance.report.blocks import Block
from balance.report.studies import attribution, classroom, goals, playtests, precision, sensitivity, skill, sweeps, tune
from balance.report.view import View

_TELLERS = {
    "attribution": attribution,
    "sweeps": sweeps,
    "tune": tune,
    "sensitivity": sensitivity,
    "skill": skill,
    "classroom": classroom,
    "playtests": playtests,
    "goals": goals,
    "precision": precision,
}


def headlines(view: View) -> list[str]:
    goals_first = {"goals": goals} | _TELLERS
    return [
        line for name, teller in goals_first.items() if name in view.about["studies"] for line in teller.headline(view)
    ]


def sections(view: View) -> list[Block]:
    return [
        block for name, teller in _TELLERS.items() if name in view.about["studies"] for block in teller.section(view)
    ]
