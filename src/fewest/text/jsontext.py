"""JSON with integers of any length, and with clear refusals in place of recursion errors."""

import json
from typing import Any

from fewest.model import limits
from fewest.model.errors import InputError
from fewest.text.digits import from_digits, to_digits
from fewest.text.nesting import too_deep
from fewest.text.spaces import plain_spaces

_TOO_DEEP = f"the JSON is nested more than {limits.NESTING} deep, which is the limit"
_STRICT = json.JSONEncoder(allow_nan=False)


def dumps(value: Any) -> str:
    """One line of JSON. NaN and the infinities, which JSON lacks, are written as null."""
    try:
        return _STRICT.encode(value)
    except ValueError:  # it is, or holds, such a float or an integer past Python's limit on digits
        if isinstance(value, dict):
            return "{" + ", ".join(f"{_key(key)}: {dumps(item)}" for key, item in value.items()) + "}"
        if isinstance(value, list | tuple):
            return "[" + ", ".join(map(dumps, value)) + "]"
        return "null" if isinstance(value, float) else to_digits(value)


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


def _parsed(text: str) -> Any:
    try:
        try:
            return json.loads(text)  # much faster without `parse_int`
        except json.JSONDecodeError:
            raise
        except ValueError:  # an integer past Python's limit on digits
            return json.loads(text, parse_int=from_digits)
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
