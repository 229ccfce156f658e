"""A change to a user's file says which version it was made on, so that it never overwrites another."""

import hashlib
from typing import NamedTuple

from balance.errors import InputError
from balance.i18n import _


class Changed(InputError):
    """Since it was read."""


class Saving(NamedTuple):
    file: str
    version: str
    content: bytes


def version_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def changed_elsewhere(file: str) -> Changed:
    return Changed(_("This was changed elsewhere, so your change was not saved."), file=file)
