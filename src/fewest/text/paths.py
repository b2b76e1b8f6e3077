"""What a path is, what a message calls it, and which paths the words of a command stand for."""

import errno
import os
from collections.abc import Iterable

from fewest.model.words import printable

FilePath = str | os.PathLike[str]

_WINDOWS = os.name == "nt"


def label(path: FilePath) -> str:
    """The name of an input in a message."""
    return "standard input" if path == "-" else printable(os.fspath(path))


def cause_of(error: OSError) -> str:
    return "it is closed" if error.errno == errno.EBADF else str(error.strerror)


def files_named_in(command: str) -> list[str]:
    """The words of a shell command that are files. To Windows' shell, a backslash escapes nothing."""
    import shlex

    try:
        words = [word.strip('"') for word in shlex.split(command, posix=False)] if _WINDOWS else shlex.split(command)
    except ValueError:  # a quote is left open, which the shell will say
        return []
    return list(filter(os.path.isfile, words))


def with_wildcards_filled(paths: Iterable[str]) -> tuple[str, ...]:
    """Windows' shells leave `*` and `?` for the program to fill in. No file there has them in its name."""
    if not _WINDOWS:
        return tuple(paths)
    from glob import glob

    return tuple(found for path in paths for found in sorted(glob(path.replace("[", "[[]"))) or [path])
