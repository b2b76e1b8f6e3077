"""The standard streams, made safe against being closed and against a reader who leaves, as `head` does.

Output that nobody reads is dropped, so a verb still reaches its verdict and writes its files.
"""

import errno
import io
import os
import sys
from typing import TYPE_CHECKING, TextIO

from fewest.text.paths import cause_of

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_READER_LEFT = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE, errno.ECONNRESET)


class Unwritable(Exception):
    """Standard output is closed, or its disk is full."""


class _Output(io.FileIO):
    """Drops what is written once the reader has left."""

    is_dropping = False

    def write(self, data: "ReadableBuffer") -> int:
        if not self.is_dropping:
            try:
                return super().write(data)
            except KeyboardInterrupt:  # some of it may have gone out, and would be repeated by the next flush
                self.is_dropping = not self.isatty()  # a terminal must still get its cursor and its screen back
                raise
            except OSError as error:
                self.is_dropping = True
                if not self.forgives(error):
                    raise Unwritable(f"cannot write the output: {cause_of(error)}") from None
        return memoryview(data).nbytes

    def forgives(self, error: OSError) -> bool:
        return error.errno in _READER_LEFT


class _Errors(_Output):
    def forgives(self, error: OSError) -> bool:
        """A note that cannot be written must not change the exit status."""
        return True


_output: _Output | None = None


def prepare() -> None:
    global _output
    # A closed stream gets the null device, opened the wrong way round: using it fails, and no file takes its number.
    sys.stdin = sys.stdin or open(os.open(os.devnull, os.O_WRONLY))  # noqa: SIM115
    sys.stdout = sys.stdout or open(os.open(os.devnull, os.O_RDONLY), "w", closefd=False)  # noqa: SIM115
    sys.stderr = sys.stderr or open(os.open(os.devnull, os.O_WRONLY), "w", closefd=False)  # noqa: SIM115
    sys.stdout, _output = _written_through(_Output, sys.stdout)
    sys.stderr, _ = _written_through(_Errors, sys.stderr)


def reader_left() -> bool:
    return _output is not None and _output.is_dropping


def drop_the_rest() -> None:
    if _output is not None:
        _output.is_dropping = True


def _written_through(kind: type[_Output], stream: TextIO) -> tuple[TextIO, _Output | None]:
    if not isinstance(stream, io.TextIOWrapper):
        return stream, None
    stream.reconfigure(errors="backslashreplace")
    if not isinstance(getattr(stream.buffer, "raw", stream.buffer), io.FileIO):  # as with the console of Windows
        return stream, None
    raw = kind(stream.fileno(), "w", closefd=False)
    by_line = stream.line_buffering or stream.write_through or kind is _Errors
    return io.TextIOWrapper(io.BufferedWriter(raw), stream.encoding, stream.errors, line_buffering=by_line), raw
