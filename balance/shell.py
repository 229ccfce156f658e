"""Commands that a reader can paste into a terminal."""

import re


def shell_word(text: str) -> str:
    """In quotes that Windows and Unix shells both take, unless it holds what only single quotes keep."""
    if re.fullmatch(r"[\w./+:-]+", text):
        return text
    return "'" + text.replace("'", "'\\''") + "'" if re.search(r'["$`\\!]', text) else f'"{text}"'


def command_line(command: str, path: str, /, **flags: object) -> str:
    words = (f"--{flag} {shell_word(str(value))}" for flag, value in flags.items())
    return " ".join(["balance", command, shell_word(f"./{path}" if path.startswith("-") else path), *words])
