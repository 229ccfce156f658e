"""Commands that a reader can paste into any terminal: a report is often read on another system than its writer's."""

import re

# Double quotes are the only ones that sh, PowerShell and cmd.exe share. Inside them, one shell or another acts on these.
_ACTIVE = re.compile(r'["“”„$`\\!\x00-\x1f\x7f-\x9f\u2028\u2029]|%(?=[A-Za-z_=])|\{(?=U\+)')
_SPELLED = re.compile(r"\{U\+([0-9A-F]{4})\}")


def shell_word(text: str) -> str:
    """What no quotes keep in every shell is spelled out, `$` as `{U+0024}`, and the command reads it back."""
    if re.fullmatch(r"[\w./+:-]+", text):
        return text
    return '"' + _ACTIVE.sub(lambda found: f"{{U+{ord(found[0]):04X}}}", text) + '"'


def read_word(argument: str) -> str:
    """The text that `shell_word` was given."""
    return _SPELLED.sub(lambda found: chr(int(found[1], 16)), argument)


def command_line(command: str, path: str, /, **flags: object) -> str:
    words = (f"--{flag} {shell_word(str(value))}" for flag, value in flags.items())
    return " ".join(["balance", command, shell_word(f"./{path}" if path.startswith("-") else path), *words])
