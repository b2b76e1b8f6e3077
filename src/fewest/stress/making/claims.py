"""The words for what a listing of small inputs covers."""

from collections.abc import Sequence

from fewest.model.words import counted
from fewest.stress.descriptions.syntax import Line, OneOf, Part, Repeat, Until
from fewest.stress.making.numbers import around_zero
from fewest.stress.making.plan import Plan, parts_within
from fewest.stress.making.ranges import Scope

_TOKENS = "the tokens"  # no name in a description has a space


def claim(plan: Plan, tokens: int, widths: dict[str, int]) -> tuple[str, dict[str, int]]:
    """A tier's `covers` and `reach`. `widths` says how many values were used, for each name that has more."""
    reach = dict(widths)
    if sized := _as_a_size(plan, tokens, widths):
        size, most = sized
        first, reach[size] = f"{size} <= {most}", most
    else:
        size, reach[_TOKENS] = "", tokens
        first = f"at most {counted(tokens, 'token')}"
        if any(variable.kind == "word" for variable in plan.variables.values()):
            first += " (counting each letter as one)"
    by_limit: dict[str, list[str]] = {}
    for name, variable in plan.variables.items():
        if name in widths and name != size:
            by_limit.setdefault(_limit(plan, name, widths[name]), []).append(name)
        if variable.kind == "decimal":
            by_limit.setdefault(f"{{}} written with exactly {variable.decimals} decimals", []).append(name)
    return " and ".join([first, *(limit.format(", ".join(names)) for limit, names in by_limit.items())]), reach


def _limit(plan: Plan, name: str, width: int) -> str:
    """With a gap for the names."""
    variable, constant = plan.variables[name], plan.bounds[name].constant
    if variable.kind == "choice":
        return f"{{}} among the first {width} choices"
    if variable.kind == "word":
        return f"{{}} spelt with the first {width} of the letters allowed"
    if constant is None or variable.kind == "decimal":
        return f"{{}} among the {width} values nearest zero that the bounds allow"
    low, high = around_zero(*constant, width)
    return f"{{}} <= {high}" if low == constant[0] else f"{low} <= {{}} <= {high}"


def _as_a_size(plan: Plan, tokens: int, widths: dict[str, int]) -> tuple[str, int] | None:
    """Where one number decides an input's length: its name, and the value up to which all inputs have been listed."""
    names = {name for count in plan.counts.values() for name in count.names}
    has_words = any(variable.kind == "word" for variable in plan.variables.values())
    if len(names) != 1 or has_words or any(isinstance(p, Until | OneOf) for p in parts_within(plan.description.layout)):
        return None
    [name] = names
    variable = plan.variables.get(name)
    if variable is None or variable.kind != "integer" or variable.within or variable.is_array:
        return None
    low, high = plan.bounds[name].constant or (-1, -1)
    if low < 0:
        return None
    most, last = low - 1, min(high, low + widths.get(name, tokens + 1) - 1)
    try:
        while most < last and _length(plan, plan.description.layout, {name: most + 1}) <= tokens:
            most += 1
    except ArithmeticError:
        return None
    return (name, most) if most >= low else None


def _length(plan: Plan, parts: Sequence[Part], scope: Scope) -> int:
    tokens = 0
    for part in parts:
        if isinstance(part, Repeat):
            tokens += int(plan.counts[part.key].at(scope)) * _length(plan, part.body, scope)
        elif isinstance(part, Line):
            for item in part.items:
                tokens += 1 if isinstance(item, str) or not item.length else int(plan.counts[item.name].at(scope))
    return tokens
