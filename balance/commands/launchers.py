"""A file to double-click, which opens the page on the config beside it.

It names this Python, since `balance` is seldom on the path. On another computer it tries the path after all.
With -P, Python imports nothing from the folder.
"""

import shlex
import sys

from balance.i18n import _

_WINDOWS = """@echo off
chcp 65001 >nul
set "python={python}"
if not exist "%python%" goto elsewhere
"%python%" -P -m balance open "%~dp0{config}" || pause
exit /b
:elsewhere
balance open "%~dp0{config}" || pause
"""
_POSIX = """#!/bin/sh
{terminal}config="$(dirname -- "$0")/{config}"
python={python}
if [ -x "$python" ]; then "$python" -P -m balance open "$config" "$@"; else balance open "$config" "$@"; fi || read -r _
"""
_IN_A_TERMINAL = """if [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ] && [ $# = 0 ]; then
  for terminal in x-terminal-emulator konsole xterm; do
    command -v $terminal >/dev/null && exec $terminal -e "$0"
  done
fi
"""


def launcher(config: str, system: str = sys.platform, python: str = sys.executable) -> tuple[str, bytes]:
    """Its name and content."""
    name = _("Open the page")
    if system == "win32":
        text = _WINDOWS.format(python=python.replace("%", "%%"), config=config)
        return f"{name}.cmd", text.replace("\n", "\r\n").encode()
    suffix, terminal = (".command", "") if system == "darwin" else (".sh", _IN_A_TERMINAL)
    text = _POSIX.format(terminal=terminal, config=config, python=shlex.quote(python))
    return name + suffix, text.encode(errors="surrogateescape")
