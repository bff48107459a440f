"""Requests to the hook shell, in the packed form of package guest."""

import os
import sys
from collections.abc import Iterator
from types import FrameType

# The descriptor on which the host takes a request, and gives the reply.
CHANNEL = 1000
LIBRARY = ("/lib/python", "<frozen ")


def receive() -> list[bytes]:
    packed = b"".join(iter(lambda: os.read(CHANNEL, 1 << 16), b""))
    fields = []
    while packed:
        end = 4 + int.from_bytes(packed[:4], "little")
        fields.append(packed[4:end])
        packed = packed[end:]
    return fields


def ask(*request: str | bytes) -> list[bytes]:
    """Return the reply's values, or raise its error."""
    os.write(CHANNEL, b"".join(len(field).to_bytes(4, "little") + field for field in map(os.fsencode, request)))
    error, *values = receive()
    if error:
        number = getattr(__import__("errno"), error.decode())
        raise OSError(number, os.strerror(number), request[1])
    return values


def gap(code: str, subject: str) -> None:
    """End the run. The host throws through the interpreter, so no handler sees it."""
    ask("gap", code, subject)


def lacks(what: str) -> None:
    gap("gap.runtimeFeature", what)


def probe(path: str) -> str:
    """Return "file", "dir", "absent" or "unknown"."""
    return ask("probe", path)[0].decode()


def is_library(frame: FrameType) -> bool:
    return frame.f_code.co_filename.startswith(LIBRARY)


def callers(*through: str) -> Iterator[FrameType]:
    """Yield the frames that led here, innermost first, but for ours and those of the named modules."""
    frame: FrameType | None = sys._getframe()
    while frame:
        if not str(frame.f_globals.get("__name__")).startswith((__package__, *through)):
            yield frame
        frame = frame.f_back
