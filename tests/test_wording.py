"""Suggestions for a name that is not known, and the line of progress."""

import pytest

from balance.cli.terminal import progress_line
from balance.errors import unknown

NAMES = ["policy", "rounds", "dice_move", "house", "香港"]


@pytest.mark.parametrize(("typed", "meant"), [("huose", "house"), ("dice", "dice_move"), ("香巷", "香港")])
def test_a_slip_gets_a_suggestion(typed, meant):
    assert f'Did you mean "{meant}"' in unknown(typed, NAMES)


@pytest.mark.parametrize("typed", ["turns", "police_car_7", "horizon", "cheese", ""])
def test_another_word_gets_none(typed):
    assert "Did you mean" not in unknown(typed, NAMES)


@pytest.mark.parametrize(("speed", "end"), [(None, ""), (0.04, ", 0.04 a second"), (1234.5, ", 1,234 a second")])
def test_progress_never_reads_0_a_second(speed, end):
    assert progress_line(5, 1000, speed) == "5 of 1,000 games" + end
