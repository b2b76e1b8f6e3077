"""Bounds for whole numbers: near the samples' values, and below earlier numbers that they never passed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fewest.stress.guessing import shapes
from fewest.stress.guessing.columns import Column


class Room(NamedTuple):
    """How far a guess may go beyond the samples. None means no further than they do."""

    least_size: int | None = 4  # statements often rule out sizes below this, and seldom more
    most_size: int = 8
    stretch: int = 0  # added to the highest values and lengths, where there would be too few inputs


@dataclass
class Range:
    """From `low` to `high`, or with a `cap` up to that earlier number less `gap`. `after` is a lower bound."""

    low: int
    high: int
    cap: Column | None = None
    gap: int = 0
    after: Column | None = None
    strictly_after: bool = False
    choices: tuple[int, ...] = ()

    @property
    def top(self) -> str:
        if self.cap is None:
            return str(self.high)
        return f"{self.cap.name} - {self.gap}" if self.gap else self.cap.name


Ranges = dict[Column, Range]


def guess_ranges(columns: Sequence[Column], room: Room) -> Ranges:
    ranges: Ranges = {}
    for column in columns:
        if column.is_whole:
            ranges[column] = _size_range(column, columns, room) if column.sizes else _value_range(column, room)
            if not ranges[column].choices and not column.counts_cases:
                _find_cap(column, ranges)
                _find_order(column, ranges)
    return ranges


def raise_low(column: Column, low: int, ranges: Ranges) -> None:
    """Keep a number from being so low that nothing can follow it. The samples have the last word."""
    span = ranges[column]
    span.low = max(span.low, min(low, min(column.values)))
    if span.cap:
        raise_low(span.cap, span.low + span.gap, ranges)


def _size_range(column: Column, columns: Sequence[Column], room: Room) -> Range:
    least, most = min(column.values), max(column.values)
    if column.counts_cases:
        return Range(min(least, 1), max(most, 3))
    if least == most and len(column.values) >= (2 if least >= 20 else 3):
        return Range(least, most)
    low = least if room.least_size is None else min(least, room.least_size)
    if room.least_size is not None and len(columns) == 2 and columns[1].is_whole:
        low = min(low, 2)  # a lone list of numbers may nearly always be this short
    while low < least and any(size.value(dict.fromkeys(size.slots, low)) < 1 for size in column.sizes):
        low += 1
    grows_fast = any(size.form is shapes.POWER for size in column.sizes)
    return Range(low, max(most, room.most_size // 2 if grows_fast else room.most_size))


def _value_range(column: Column, room: Room) -> Range:
    seen = set[int]()
    for value in column.values:
        seen.add(value)
        if len(seen) > 4:  # too many to be choices, and a sample may hold millions
            break
    least, most, many = min(column.values), max(column.values), len(column.values)
    if len(seen) <= 4 and many >= 4 * len(seen) + 2 and most - least >= 2 * len(seen):
        return Range(least, most, choices=tuple(sorted(seen)))
    is_a_code = (most <= 2 and many >= 3) or (least <= 1 and most - least < 9 and many >= 3 * (most - least + 1))
    if is_a_code and not room.stretch:
        return Range(least, most)
    is_far_from_one = (least > 10 and 3 * least > most and many > 1) or (least >= 100 and many == 1)
    if column.is_list or column.is_query or is_far_from_one:
        return Range(least, most + room.stretch)
    return Range(min(least, room.least_size or least), most + room.stretch)  # it is often a size


def _find_cap(column: Column, ranges: Ranges) -> None:
    """The earlier number that the values stay closest below."""
    span, most = ranges[column], max(column.values)
    if span.low < 0 or (most <= 2 and span.high == most and len(column.values) >= 6):
        return
    caps = [other for other in _possible_caps(column) if _slack(column, other) >= 0]
    if not caps:
        return
    cap = min(caps, key=lambda other: (_counts_only(other, column), max(other.values)))
    if max(cap.values) > 10 * max(most, 3):
        return
    span.cap, span.high = cap, ranges[cap].high
    is_listed = column.is_list or column.is_query
    if is_listed and cap.sizes:
        span.low = min(span.low, 1)  # it is most likely a position
    if _slack(column, cap) > 0 and (span.low == 0 or not is_listed):
        span.gap, span.high = 1, span.high - 1
    raise_low(cap, span.low + span.gap, ranges)


def _possible_caps(column: Column) -> Iterator[Column]:
    for other in column.earlier:
        is_beside = other.row is column.row and (column.is_list or column.is_query)
        is_other_side = any(size in _grid_sides(other) for size in column.sizes) or _counts_rows(column, other)
        if not is_beside and not is_other_side:
            yield other


def _grid_sides(column: Column) -> list[shapes.Count]:
    return [size for size in column.sizes if len(size.slots) > 1]


def _counts_rows(column: Column, other: Column) -> bool:
    """Two numbers that each count something seldom limit one another."""
    return bool(column.sizes and other.sizes and not column.is_list)


def _counts_only(other: Column, column: Column) -> bool:
    """Whether `other` says how many rows like this one there are, and nothing else."""
    return not column.item.length and other.sizes == [column.group_size] and other.sizes[0].form is shapes.ITSELF


def _slack(column: Column, cap: Column) -> int:
    slacks: list[int] = [cap.one(block) - max(column.held(block), default=0) for block in column.blocks]
    return min(slacks)


def are_beside(one: Column, other: Column) -> bool:
    """On one line, or else two single values of one case that count nothing."""
    are_plain = not any(column.sizes or column.is_list or column.is_query for column in (one, other))
    return one.row is other.row or (are_plain and one.loops == other.loops)


def _find_order(column: Column, ranges: Ranges) -> None:
    """A number beside this one that it is never below, as in `l r`, or never above."""
    span = ranges[column]
    if column.item.length or column.sizes:
        return
    beside = [other for other in column.earlier if are_beside(other, column) and not ranges[other].choices]
    for other in reversed(beside[-2:]):
        steps = [column.one(block) - other.one(block) for block in column.blocks]
        if span.cap is other or (column.is_list and len(steps) < 2):
            continue
        if min(steps) >= 0 and (ranges[other].cap is span.cap or not column.is_list):
            span.after, span.strictly_after = other, min(steps) > 0 and not other.sizes
            if span.cap:
                raise_low(span.cap, ranges[other].low + span.strictly_after + span.gap, ranges)
            else:
                span.high = max(span.high, ranges[other].high + span.strictly_after)
            return
        if max(steps) <= 0 and not span.cap and len(steps) >= 3 and span.low >= 0:
            span.cap, span.high = other, ranges[other].high
            raise_low(other, span.low, ranges)
            return


def bound_lines(ranges: Ranges) -> Iterator[str]:
    """Neighbours with the same bounds share a line, as in `1 <= u, v <= N` or `1 <= l < r <= N`."""
    lines: list[tuple[Range, str]] = []
    orders = []
    previous = None
    for column, span in ranges.items():
        sign = "<" if span.strictly_after else "<="
        last, names = lines[-1] if lines else (None, "")
        if last and previous and span.after is previous and names == previous.name and _chains(last, span):
            lines[-1] = (Range(last.low, span.high, span.cap, span.gap), f"{names} {sign} {column.name}")
        else:
            if span.after:
                orders.append(f"{span.after.name} {sign} {column.name}")
            if last and "<" not in names and _same(last, span) and previous and previous.row is column.row:
                lines[-1] = (last, f"{names}, {column.name}")
            else:
                lines.append((span, column.name))
        previous = column
    for span, names in lines:
        if span.choices:
            yield f"{names} in ({', '.join(map(str, span.choices))}{',' * (len(span.choices) == 1)})"
        else:
            yield f"{span.low} <= {names} <= {span.top}"
    yield from orders


def _same(one: Range, other: Range) -> bool:
    return (one.low, one.top) == (other.low, other.top) and not one.choices and not other.choices


def _chains(first: Range, second: Range) -> bool:
    return first.top == second.top and second.low <= first.low + second.strictly_after and not first.choices
