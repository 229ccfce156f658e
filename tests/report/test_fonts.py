"""Pages carry the Chinese characters that they use."""

import base64
import io
import json
import re

import pytest
from fontTools.pens.recordingPen import RecordingPen
from fontTools.ttLib import TTFont

from balance.report import fonts
from balance.report.blocks import Paragraph
from balance.report.html import page


def embedded(html):
    return TTFont(io.BytesIO(base64.b64decode(re.search(rb"font/woff;base64,([^)]*)", html)[1])))


@pytest.fixture
def cold(monkeypatch, tmp_path):
    monkeypatch.setattr(fonts, "_cache_file", lambda: tmp_path / "glyphs.json")
    fonts._kept.cache_clear()
    return tmp_path / "glyphs.json"


def test_a_page_has_its_own_characters_and_its_scripts():
    html = page("t", [("省區", [Paragraph("阿參姆。" + json.dumps("骰𠮷😀"))])])
    font = embedded(html)
    assert set(map(chr, font.getBestCmap())) == set("省區阿參姆。骰𠮷")
    assert b"font-src data:" in html and "Open Font License" in font["name"].getDebugName(13)
    ours, theirs = RecordingPen(), RecordingPen()
    font.getGlyphSet()[font.getBestCmap()[ord("骰")]].draw(ours)
    names, shapes = fonts._outlines()
    shapes[names[ord("骰")]].draw(theirs)
    assert ours.value == theirs.value


def test_an_english_page_has_none():
    assert b"@font-face" not in page("t", [("Café – 5 × 3 😀", [])])


def test_the_outlines_is_read_once_and_a_broken_cache_does_no_harm(cold, monkeypatch):
    cold.write_text("{half")
    first = page("省區", [])
    fonts._kept.cache_clear()
    monkeypatch.delattr(fonts, "_from_the_font")
    assert page("省區", []) == first
