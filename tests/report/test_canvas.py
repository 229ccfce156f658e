"""Text in a figure's files."""

import io

import numpy as np
import pytest
from PIL import Image

from balance.report.plots.canvas import WIDTH, Canvas, style


def inked_inches(text: str, right: float) -> np.ndarray:
    with style():
        (canvas := Canvas(0.4)).write(text, right, 0.1, 8, across=1)
        image = Image.open(io.BytesIO(canvas.png())).convert("L")
    return np.flatnonzero(np.asarray(image).min(axis=0) < 200) * WIDTH / image.width


@pytest.mark.parametrize("text", ["飛機", "國家動物博物館／野生動物保護法", "The rules as in the box, $5 and $x^2$"])
def test_names_of_any_length_end_at_the_same_place(text):
    assert inked_inches(text, 5).max() == pytest.approx(5, abs=0.02)


@pytest.mark.parametrize("text", ["", " ", "\u200b"])
def test_a_text_without_ink_draws_nothing(text):
    assert not inked_inches(text, 5).size
