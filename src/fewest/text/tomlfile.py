"""Reading the TOML files that users write: puzzles and rule tables."""

import re
import tomllib
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from fewest.model import fields, limits
from fewest.model.errors import InputError
from fewest.text.files import FilePath, label, read_small
from fewest.text.nesting import too_deep
from fewest.text.spaces import plain_spaces

T = TypeVar("T")

_TOO_DEEP = f"it is nested more than {limits.NESTING} deep, which is the limit"
# tomllib has no limit of its own on the parts of a dotted key, and takes time and memory by their square: gigabytes
# for one line. So this one kind of nesting has to be refused before parsing.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_ENDLESS_KEY = rf"(?m)(?:^|[\[{{,])(?:{_KEY_PART}\.){{{limits.NESTING}}}"


def load(path: FilePath, build: Callable[[dict[str, Any]], T]) -> T:
    """What `build` makes of the file. Any error names the file."""
    text = read_small(path)
    try:
        data = _table(text)
        fields.format_one(data.pop("format", 1), "the file")
        return build(data)
    except InputError as error:
        raise InputError(f"{label(path)}: {error}") from None


def _table(text: str) -> dict[str, Any]:
    """Spaces are made plain within strings too, as they are in answers, so that a name matches however it is typed."""
    try:
        return _parsed(plain_spaces(text, line_ends=""))  # to TOML, U+2028 is a character like any other
    except tomllib.TOMLDecodeError as error:
        with suppress(tomllib.TOMLDecodeError):  # but some editors end lines with it
            return _parsed(plain_spaces(text))
        raise InputError(f"not valid TOML: {error}{_hint(plain_spaces(text, line_ends=''), str(error))}") from None


def _hint(text: str, error: str) -> str:
    if place := re.search(r"\(at line (\d+), column (\d+)\)$", error):
        line, column = text.split("\n")[int(place[1]) - 1], int(place[2]) - 1
        culprit = line[column : column + 1]
        if not culprit.isascii() and unicodedata.category(culprit)[0] in "LM":  # a letter, or its accent
            return '; a name that is not in English letters needs quotes, as in "농부" or "José"'
    return '; use straight quotes (")' if "“" in text or "”" in text else ""


def _parsed(text: str) -> dict[str, Any]:
    if text.count(".") >= limits.NESTING and re.search(_ENDLESS_KEY, text):
        raise InputError(_TOO_DEEP)
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        raise
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except ValueError:  # Python's limit on digits
        raise InputError("a number has thousands of digits") from None
    if too_deep(table):
        raise InputError(_TOO_DEEP)
    return table
