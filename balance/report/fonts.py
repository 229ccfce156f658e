"""Gives a page the Chinese characters that it uses, as a font of its own, so that it needs none from the system."""

import base64
import io
import json
import re
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from balance.disk import cache_folder, write_whole

FAMILY = "Noto Sans CJK TC"
_FACE_IN_COLLECTION = 3
_COPYRIGHT = "© 2014-2021 Adobe (http://www.adobe.com/)."
_LICENCE = "Noto Sans CJK 2.004, in part, under the SIL Open Font License 1.1: https://openfontlicense.org"
_CJK = re.compile("[\u2e80-\ud7ff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff]")
_ESCAPES = re.compile(r"(?:\\u[0-9a-fA-F]{4})+")  # as in the data of a page's script

Glyph = tuple[int, int, str]  # its width, its left bearing, and its outline as CFF code in base 64
_reading = threading.Lock()


def font_file() -> Path:
    import noto_cjk_sans_otc

    return next(Path(noto_cjk_sans_otc.__file__).parent.glob("[!.]*.ttc"))


@cache
def whole_font() -> bytes:
    """For a page whose text is not known in advance. A browser takes only the first face of a collection."""
    from fontTools.ttLib import TTFont

    with TTFont(font_file(), fontNumber=_FACE_IN_COLLECTION, recalcTimestamp=False, lazy=True) as font:
        font.save(file := io.BytesIO(), reorderTables=None)
    return file.getvalue()


def with_font(html: str) -> bytes:
    """Every page goes through this last. One without Chinese stays as it is."""
    escaped = "".join(json.loads(f'"{run}"') for run in set(_ESCAPES.findall(html)))
    characters = set(_CJK.findall(escaped if html.isascii() else html + escaped))
    if not characters or not (glyphs := _glyphs(characters)):
        return html.encode()
    style = (
        f"<style>\n/* {_COPYRIGHT} {_LICENCE} */\n"
        f'@font-face {{ font-family: "{FAMILY}"; unicode-range: U+2E80-3FFFF; '
        f"src: url(data:font/woff;base64,{_woff(glyphs)}); }}\n"
        f'body {{ font-family: "{FAMILY}", system-ui, "Segoe UI", sans-serif; }}\n'
        f':where(pre, code, kbd) {{ font-family: "{FAMILY}", monospace; }}\n'
        ":where(button, input, select, textarea) { font-family: inherit; }\n</style>\n"
    )
    head, end, body = html.partition("</head>")
    head = head.replace("default-src 'none';", "default-src 'none'; font-src data:;", 1)
    return (head + style + end + body).encode()


def _glyphs(characters: set[str]) -> dict[str, Glyph]:
    """The whole font is slow to open and to read, so each character is taken from it once, and kept on disk."""
    with _reading:
        known = _kept()
        if new := characters - known.keys():
            known |= _from_the_font(new)
            with suppress(OSError, RuntimeError):
                _cache_file().parent.mkdir(parents=True, exist_ok=True)
                write_whole(_cache_file(), json.dumps(known).encode())
        return {character: glyph for character in sorted(characters) if (glyph := known[character])}


def _cache_file() -> Path:
    return cache_folder() / f"glyphs-{font_file().stat().st_size}.json"


@cache
def _kept() -> dict[str, Glyph | None]:
    try:
        return dict(json.loads(_cache_file().read_bytes()))
    except (OSError, RuntimeError, ValueError, TypeError):
        return {}


def _from_the_font(characters: set[str]) -> dict[str, Glyph | None]:
    """None for a character that the font lacks."""
    from fontTools.pens.t2CharStringPen import T2CharStringPen

    names, shapes = _outlines()
    found: dict[str, Glyph | None] = dict.fromkeys(characters)
    for character in characters:
        if name := names.get(ord(character)):
            shape = shapes[name]
            pen = T2CharStringPen(shape.width, None)
            shape.draw(pen)
            outline = pen.getCharString()
            outline.compile()
            found[character] = shape.width, shape.lsb, base64.b64encode(outline.bytecode).decode()
    return found


@cache
def _outlines() -> tuple[dict[int, str], Any]:
    from fontTools.ttLib import TTFont

    font = TTFont(io.BytesIO(font_file().read_bytes()), fontNumber=_FACE_IN_COLLECTION, lazy=True)
    return font.getBestCmap(), font.getGlyphSet()


def _woff(glyphs: dict[str, Glyph]) -> str:
    """In base 64. Built from the kept outlines, since fontTools' subsetter would read each of them again."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.misc.psCharStrings import T2CharString

    names = {ord(character): f"u{ord(character):X}" for character in glyphs}
    named = dict(zip(names.values(), glyphs.values(), strict=True))
    outlines = {name: T2CharString(base64.b64decode(code)) for name, (_, _, code) in named.items()}
    builder = FontBuilder(1000, isTTF=False)
    builder.font.recalcBBoxes = builder.font.recalcTimestamp = False
    builder.updateHead(created=0, modified=0, xMin=0, yMin=-200, xMax=1000, yMax=900)
    builder.setupGlyphOrder([".notdef", *named])
    builder.setupCharacterMap(names)
    builder.setupCFF("BalancePage", {}, {".notdef": T2CharString(program=["endchar"])} | outlines, {})
    builder.setupHorizontalMetrics({".notdef": (1000, 0)} | {name: glyph[:2] for name, glyph in named.items()})
    builder.setupHorizontalHeader(ascent=880, descent=-120, advanceWidthMax=1000, numberOfHMetrics=len(named) + 1)
    builder.setupNameTable(
        {"familyName": "Balance Page", "styleName": "Regular", "copyright": _COPYRIGHT, "licenseDescription": _LICENCE},
        mac=False,
    )
    builder.setupOS2(usWinAscent=880, usWinDescent=120, fsType=0, ulUnicodeRange1=0, ulCodePageRange1=1 << 20)
    builder.setupPost()
    builder.font.flavor = "woff"
    builder.save(file := io.BytesIO())
    return base64.b64encode(file.getvalue()).decode()
