"""JSON with integers of any length, and with clear refusals in place of recursion errors."""

import json
from collections.abc import Callable
from typing import Any

from fewest.model import limits
from fewest.model.errors import InputError
from fewest.text.digits import from_digits, to_digits
from fewest.text.nesting import too_deep
from fewest.text.spaces import plain_spaces

_TOO_DEEP = f"the JSON is nested more than {limits.NESTING} deep, which is the limit"
_STRICT = json.JSONEncoder(allow_nan=False)
# Python takes no signal during one call of the json module, so neither a limit nor Ctrl-C could end a long one.
_LONG_LIST = 100_000
_LONG_TEXT = 5_000_000


def dumps(value: Any) -> str:
    """One line of JSON. NaN and the infinities, which JSON lacks, are written as null."""
    if _is_long(value):
        return _in_parts(value)
    try:
        return _STRICT.encode(value)
    except ValueError:  # it is, or holds, such a float or an integer past Python's limit on digits
        if isinstance(value, dict):
            return _in_parts(value)
        if isinstance(value, list | tuple):
            return "[" + ", ".join(map(dumps, value)) + "]"
        return "null" if isinstance(value, float) else to_digits(value)


def _is_long(value: object) -> bool:
    if isinstance(value, dict):
        return any(map(_is_long, value.values()))
    return isinstance(value, list) and len(value) > _LONG_LIST


def _in_parts(value: dict[Any, Any] | list[Any]) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_key(key)}: {dumps(item)}" for key, item in value.items()) + "}"
    slices = (value[first : first + _LONG_LIST] for first in range(0, len(value), _LONG_LIST))
    return "[" + ", ".join(dumps(some)[1:-1] for some in slices) + "]"


def _key(key: object) -> str:
    return json.dumps(key if isinstance(key, str) else dumps(key))


def loads(text: str) -> Any:
    """The value of the JSON. Valid JSON is read as it stands; only the rest has its unusual spaces made plain."""
    try:
        value = _parsed(text)
    except json.JSONDecodeError as error:
        try:
            value = _parsed(plain_spaces(text))
        except json.JSONDecodeError:
            raise InputError(f"not valid JSON: {_fault(error)}") from None
    brackets = text.count("[") + text.count("{")  # with few of them, the slower walk through the value is spared
    if brackets > limits.NESTING and too_deep(value):
        raise InputError(_TOO_DEEP)
    return value


def _fault(error: json.JSONDecodeError) -> str:
    if error.doc.strip() in ("[", "{"):  # the first line of indented JSON, in a file that is read a line at a time
        return "it goes on past its line; save each object on one line, with no list around them"
    line = f"line {error.lineno}, " if "\n" in error.doc.strip() else ""
    return f"{error.msg.removesuffix(' at')} at {line}column {error.colno}"


def integer_reader(text: str) -> Callable[[str], int] | None:
    """The `parse_int` for this JSON. None is much the fastest, but a Python function lets signals in."""
    return None if len(text) <= _LONG_TEXT else lambda digits: int(digits)


def _parsed(text: str) -> Any:
    try:
        try:
            return json.loads(text, parse_int=integer_reader(text))
        except json.JSONDecodeError:
            raise
        except ValueError:  # an integer past Python's limit on digits
            return json.loads(text, parse_int=from_digits)
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
