"""What a path is, and what a message calls it."""

import errno
import os

from fewest.model.words import printable

FilePath = str | os.PathLike[str]


def label(path: FilePath) -> str:
    """The name of an input in a message."""
    return "standard input" if path == "-" else printable(os.fspath(path))


def cause_of(error: OSError) -> str:
    return "it is closed" if error.errno == errno.EBADF else str(error.strerror)
