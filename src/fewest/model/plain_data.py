"""Users' own states and moves, as data that JSON can hold and that text can be matched against."""

from collections.abc import Hashable, Mapping


def plain(value: object) -> Hashable:
    """A value as nested tuples of numbers and text, the same in every run. What has no such form becomes its text."""
    if value is None or type(value) in (str, int, bool):
        return value
    if type(value) is float and value - value == 0:  # JSON has no infinity and no NaN
        return value
    if isinstance(value, tuple | list):
        return tuple(map(plain, value))
    if isinstance(value, set | frozenset):
        return tuple(sorted(map(plain, value), key=_in_order))
    if isinstance(value, Mapping):
        return plain(set(map(plain, value.items())))
    if hasattr(value, "__dataclass_fields__"):
        import dataclasses

        return tuple(plain(getattr(value, field.name)) for field in dataclasses.fields(value))  # type: ignore[arg-type]
    return str(value)


def _in_order(value: Hashable) -> str:
    try:
        return repr(value)
    except ValueError:  # an answer may hold an integer too long for Python to print
        return ""


def spelling(move: object) -> str:
    """What is left of a move's name without letter case, spaces, punctuation and invisible marks."""
    return "".join(c for c in str(move).lower() if c not in "'\"()[].," and c.isprintable() and c != " ")
