"""A tally is named integer arrays. They add up, except that those named `max.*` keep the greatest."""

import hashlib
import json
import math
import zlib

import numpy as np
from numpy.typing import NDArray

Tally = dict[str, NDArray[np.int64]]

_CHECKSUM_BYTES = 32


def add(total: Tally, part: Tally) -> None:
    """Arrays may differ in the length of their last axis; what is missing counts as 0."""
    for name, values in part.items():
        if name not in total:
            total[name] = values.copy()
        elif name.startswith("max."):
            total[name] = np.maximum(total[name], values)
        else:
            if total[name].shape[-1] < values.shape[-1]:
                total[name], values = values.copy(), total[name]
            total[name][..., : values.shape[-1]] += values


def pack(tally: Tally, label: str) -> bytes:
    """A SHA-256 of the label and the rest; then, deflated, a line of JSON shapes and the little-endian numbers."""
    shapes = json.dumps({name: values.shape for name, values in tally.items()}).encode()
    body = zlib.compress(b"".join([shapes, b"\n", *(values.astype("<i8").tobytes() for values in tally.values())]), 1)
    return hashlib.sha256(label.encode() + body).digest() + body


def is_whole(packed: bytes, label: str) -> bool:
    return hashlib.sha256(label.encode() + packed[_CHECKSUM_BYTES:]).digest() == packed[:_CHECKSUM_BYTES]


def unpack(packed: bytes) -> Tally:
    shapes, _, numbers = zlib.decompress(packed[_CHECKSUM_BYTES:]).partition(b"\n")
    tally, offset = {}, 0
    for name, shape in json.loads(shapes).items():
        tally[name] = np.frombuffer(numbers, "<i8", math.prod(shape), offset).reshape(shape)
        offset += tally[name].nbytes
    return tally
