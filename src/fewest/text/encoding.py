"""From bytes in whatever encoding they were saved to UTF-8."""

import codecs
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from itertools import chain

from fewest.model.errors import InputError
from fewest.model.words import quoted

# Each further candidate takes short files from these two: with CP932, "garçon, niño" may be read as Japanese.
_LEGACY = ("cp1252", "cp949")
_WITH_A_MARK = ("utf-8-sig", "utf-16", "utf-32")
_CANDIDATES = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", *_WITH_A_MARK, *_LEGACY)
_ONLY_KOREAN = re.compile(rb"[ -~]*+(?:[\xa1\xb0-\xc8][\xa1-\xfe][ -~]*+){2,}+")  # CP949's common syllables, and arrows

_named_encoding: ContextVar[str | None] = ContextVar("named_encoding", default=None)


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# An error handler for UTF-8. With it, one stray byte does not garble the rest of a file.
STRAY_BYTES = "fewest-windows"
codecs.register_error(STRAY_BYTES, _as_windows_text)


def decoded(data: bytes) -> str:
    """UTF-8, with any bytes that are not taken as Windows-1252."""
    return data.decode("utf-8", STRAY_BYTES)


@contextmanager
def reading_as(encoding: str | None) -> Iterator[None]:
    """Within the block, a file whose encoding would have to be guessed is read in this one.

    Files in UTF-8 or with a byte-order mark are still read as they are, since one command may read several files.
    """
    if encoding is not None:
        try:
            "a".encode(encoding)
        except (LookupError, ValueError):
            raise InputError(
                f"there is no text encoding {quoted(encoding)}: name one such as cp949, cp1252 or gbk"
            ) from None
    token = _named_encoding.set(encoding)
    try:
        yield
    finally:
        _named_encoding.reset(token)


def as_utf8(blocks: Iterable[bytes], name: str) -> Iterator[bytes]:
    """The blocks of a file as UTF-8 without a byte-order mark. Stray bytes may remain, which `decoded` reads.

    ASCII is the same in every encoding but UTF-16 and UTF-32, which show themselves at once by zero bytes. So it
    is passed on untouched, and the encoding is settled only at the first block that holds something else.
    """
    remaining = iter(blocks)
    for number, block in enumerate(remaining):
        if block.isascii() and (number > 0 or b"\0" not in block):
            yield block
        else:  # the telling bytes may be the block's last, so the next one is looked at too
            yield from _recoded(block + next(remaining, b""), remaining, name)
            return


def whole_text(saved: bytes, name: str) -> str:
    """The text of a whole file."""
    return decoded(b"".join(as_utf8([saved], name)))


def assumed_encoding(blocks: Iterable[bytes]) -> str | None:
    """The legacy encoding that `as_utf8` takes these blocks to be in, if that is only a guess."""
    remaining = iter(blocks)
    head = next((block for block in remaining if not block.isascii()), b"") + next(remaining, b"")
    if _named_encoding.get() or _starts_as_utf8(head):
        return None
    guess = _guess(head)
    return guess if guess in _LEGACY else None


def _recoded(head: bytes, rest: Iterator[bytes], name: str) -> Iterator[bytes]:
    blocks = chain([head.removeprefix(codecs.BOM_UTF8)], rest)
    if _starts_as_utf8(head):
        return blocks
    guess, named = _guess(head), _named_encoding.get()
    if named and guess not in _WITH_A_MARK:
        return _converted(blocks, named, "strict", name)
    if guess in _LEGACY:
        _say_assumed(name, guess)
    if guess in ("utf-8", "utf-8-sig", "cp1252"):  # `decoded` reads any mixture of these
        return blocks
    return _converted(blocks, guess, "replace", name)


def _converted(blocks: Iterator[bytes], encoding: str, errors: str, name: str) -> Iterator[bytes]:
    try:
        for text in codecs.iterdecode(blocks, encoding, errors):
            yield text.encode()
    except UnicodeError:
        raise InputError(f"{name} is not in the encoding {encoding}: name another with --encoding") from None


def _starts_as_utf8(head: bytes) -> bool:
    """Most files do, and are spared the import of chardet, which takes as long as the rest of a short run."""
    try:
        text, length = codecs.utf_8_decode(head, "strict", False)  # the head may end within a character
    except UnicodeDecodeError:
        return False
    return "\0" not in text and (length == len(head) or not text.isascii())


def _guess(head: bytes) -> str:
    import chardet

    sample = head if b"\0" in head else _telling_words(head)
    found = chardet.detect(sample, include_encodings=_CANDIDATES, empty_input_encoding="cp1252", compat_names=False)
    guess = found["encoding"]
    if guess is None and head[:2].count(0) == 1:  # UTF-16 that is too short for chardet, such as a judge's "3"
        return "utf-16-be" if head[0] == 0 else "utf-16-le"
    if guess == "cp1252" and _ONLY_KOREAN.fullmatch(sample):  # chardet needs more than a few different words to tell
        return "cp949"
    return guess or "utf-8"


def _telling_words(head: bytes) -> bytes:
    """Only the words that are not ASCII tell CP949 from CP1252, and the English around them would drown them.

    CP1252's no-break space parts words too, since with the letter after it, it would pass for a rare syllable.
    """
    return b" ".join(word for word in head.replace(b"\xa0", b" ").split() if not word.isascii())


@cache  # a file that is read twice is mentioned once
def _say_assumed(name: str, encoding: str) -> None:
    print(f"fewest: {name} is not UTF-8, so {encoding} is assumed; name another with --encoding", file=sys.stderr)
