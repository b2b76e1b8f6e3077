"""Writing files whole or not at all, and never over an input."""

import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import BinaryIO, TextIO

from fewest.model.errors import InputError
from fewest.text.paths import FilePath, label


def refuse_overwriting(outputs: Iterable[FilePath], inputs: Iterable[FilePath]) -> None:
    """Raise InputError if an output is the same file as an input or as another output, under whatever name.

    `-` is the file, if any, that standard input comes from or that standard output goes to. Only regular files
    count, because writing to a terminal, a pipe or the null device destroys nothing.
    """
    read = [(path, _status(sys.stdin if path == "-" else path)) for path in inputs]
    written: list[FilePath] = []
    for output in outputs:
        status = _status(sys.stdout if output == "-" else output)
        if status and not stat.S_ISREG(status.st_mode):
            continue
        for path, input_status in read:
            if _same_file(status, input_status):
                raise InputError(
                    f"the output ({_output_label(output)}) is the same file as an input ({label(path)}): "
                    "write it somewhere else"
                )
        if _standard_stream(output):  # outputs that go to a stream follow one another, so none is lost
            continue
        for other in written:
            if _same_file(status, _status(other)) or os.path.realpath(output) == os.path.realpath(other):
                raise InputError(f"two outputs ({label(other)} and {label(output)}) are the same file: rename one")
        written.append(output)


def refuse_unwritable(outputs: Iterable[FilePath]) -> None:
    """Raise InputError for a path that is sure to fail, so that long work is not done in vain."""
    for path in (path for path in outputs if path != "-"):
        if os.path.isdir(path):
            raise InputError(f"cannot write {label(path)}: it is a folder")
        if not os.path.isdir(os.path.dirname(path) or "."):
            raise InputError(f"cannot write {label(path)}: there is no folder {label(os.path.dirname(path))}")


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """A stream whose content takes the place of `path` only once the `with` block has ended well.

    `-`, and any path that is standard output, is not replaced: the content follows what has been printed.
    """
    try:
        with _opened(path) as stream:
            yield stream
    except OSError as error:
        reason = error.strerror or "it may be open in another program"  # on Windows, boltons gives no reason
        raise InputError(f"cannot write {_output_label(path)}: {reason}") from None


def write_whole(path: FilePath, pieces: Iterable[str]) -> None:
    """Write the pieces as UTF-8, by `replacing`."""
    with replacing(path) as stream:
        stream.writelines(piece.encode("utf-8", "replace") for piece in pieces)


def _opened(path: FilePath) -> AbstractContextManager[BinaryIO]:
    if stream := _standard_stream(path):
        return _printing(stream)
    if os.path.exists(path) and not os.path.isfile(path):
        return open(path, "wb")  # a pipe or a device can be written to, but must not be replaced
    return _drafted(os.path.realpath(path))  # the real path keeps a symbolic link a link


@contextmanager
def _drafted(path: str) -> Iterator[BinaryIO]:
    from boltons.fileutils import atomic_save

    # The draft's name is random because the default, `NAME.part`, may be the user's own file or another run's draft.
    draft = f".fewest-{os.urandom(6).hex()}.tmp"
    try:
        with atomic_save(path, part_file=draft) as stream:
            yield stream
    except BaseException:  # boltons leaves the draft if it is stopped while it opens or syncs it
        with suppress(OSError):
            os.unlink(os.path.join(os.path.dirname(path), draft))
        raise


@contextmanager
def _printing(stream: TextIO) -> Iterator[BinaryIO]:
    content = io.BytesIO()
    yield content
    stream.flush()
    if hasattr(stream, "buffer"):
        stream.buffer.write(content.getvalue())
    else:  # a notebook's output takes only text
        stream.write(content.getvalue().decode("utf-8", "replace"))
    stream.flush()


def _standard_stream(path: FilePath) -> TextIO | None:
    """Standard output or standard error, if the path is one of them."""
    if path == "-":
        return sys.stdout
    status = _status(path)
    if status is None or not status.st_ino:  # Windows numbers NUL, the console and every pipe alike, as 0
        return None
    return next((stream for stream in (sys.stdout, sys.stderr) if _same_file(status, _status(stream))), None)


def _status(file: FilePath | TextIO | None) -> os.stat_result | None:
    """None for a path that does not exist, and for a stream that is closed or has no file behind it."""
    if file is None:
        return None
    try:
        return os.stat(file if isinstance(file, str | os.PathLike) else file.fileno())
    except (OSError, ValueError):
        return None


def _same_file(one: os.stat_result | None, other: os.stat_result | None) -> bool:
    return one is not None and other is not None and os.path.samestat(one, other)


def _output_label(path: FilePath) -> str:
    return "standard output" if path == "-" else label(path)
