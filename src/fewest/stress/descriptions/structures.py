"""What is wrong with values that should be distinct, sorted, a permutation or a graph of some kind."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from fewest.stress.descriptions.tokens import brief

Columns = Sequence[Sequence[Any]]


class Flaw(NamedTuple):
    position: int  # of the value that shows it; the last if it takes them all
    reason: str


def flaw(kind: str, columns: Columns, span: range) -> Flaw | None:
    """`span` is the values that a permutation has, or the vertices of a tree or a connected graph."""
    if kind == "tree" and len(columns) == 1:  # the parents of all vertices but the first
        columns = [columns[0], range(span.start + 1, span.start + 1 + len(columns[0]))]
    rows = columns[0] if len(columns) == 1 else list(zip(*columns, strict=True))
    match kind:
        case "distinct":
            return _repeated(rows)
        case "sorted":
            return _unsorted(rows)
        case "permutation":
            return _repeated(rows) or _outside(columns, span) or _miscounted(rows, span.stop - span.start, "values")
        case "simple":
            return _loop(rows) or _repeated([(u, v) if u < v else (v, u) for u, v in rows])
        case "acyclic":
            return _directed_cycle(rows)
        case "connected":
            return _outside(columns, span) or _disconnected(rows, span)
    return _outside(columns, span) or _miscounted(rows, span.stop - span.start - 1, "edges") or _cycle(rows)


def _shown(row: Any) -> str:
    return " ".join(map(brief, row)) if isinstance(row, tuple) else brief(row)


def _repeated(rows: Sequence[Any]) -> Flaw | None:
    seen = set()
    for position, row in enumerate(rows):
        if row in seen:
            return Flaw(position, f"`{_shown(row)}` comes twice")
        seen.add(row)
    return None


def _unsorted(rows: Sequence[Any]) -> Flaw | None:
    for position in range(1, len(rows)):
        if rows[position] < rows[position - 1]:
            return Flaw(position, f"`{_shown(rows[position])}` comes after `{_shown(rows[position - 1])}`")
    return None


def _outside(columns: Columns, span: range) -> Flaw | None:
    for column in filter(None, columns):
        for value in (min(column), max(column)):
            if not span.start <= value < span.stop:
                return Flaw(column.index(value), f"`{brief(value)}` is out of bounds")
    return None


def _miscounted(rows: Sequence[Any], wanted: int, things: str) -> Flaw | None:
    if len(rows) == max(wanted, 0):
        return None
    return Flaw(len(rows) - 1, f"the number of {things} is {len(rows)} and not {brief(wanted)}")


def _loop(edges: Sequence[Any]) -> Flaw | None:
    return next((Flaw(at, f"`{_shown((u, v))}` is a loop") for at, (u, v) in enumerate(edges) if u == v), None)


def _spare_edges(edges: Sequence[Any]) -> list[int]:
    """The positions of the edges whose ends the earlier edges already join."""
    above: dict[int, int] = {}

    def root(vertex: int) -> int:
        while vertex in above:
            parent = above[vertex]
            above[vertex] = above.get(parent, parent)
            vertex = above[vertex]
        return vertex

    spare = []
    for position, (u, v) in enumerate(edges):
        u, v = root(u), root(v)
        if u == v:
            spare.append(position)
        else:
            above[v] = u
    return spare


def _cycle(edges: Sequence[Any]) -> Flaw | None:
    spare = _spare_edges(edges)
    return Flaw(spare[0], f"the edge `{_shown(edges[spare[0]])}` closes a cycle") if spare else None


def _disconnected(edges: Sequence[Any], span: range) -> Flaw | None:
    pieces = span.stop - span.start - len(edges) + len(_spare_edges(edges))
    return Flaw(len(edges) - 1, f"the graph is in {brief(pieces)} pieces") if pieces > 1 else None


def _directed_cycle(edges: Sequence[Any]) -> Flaw | None:
    """Takes away vertices that no edge enters, for as long as there are any."""
    after = defaultdict(list)
    for u, v in edges:
        after[u].append(v)
    entering = Counter(v for _, v in edges)
    free = [vertex for vertex in after if vertex not in entering]
    while free:
        for v in after.pop(free.pop(), ()):
            entering[v] -= 1
            if not entering[v]:
                free.append(v)
    if not after:
        return None
    # An edge from a vertex that is left enters each one that is left, so going backwards must come round.
    into = {v: position for position, (u, v) in enumerate(edges) if u in after}
    vertex, seen = next(iter(after)), set()
    while vertex not in seen:
        seen.add(vertex)
        vertex = edges[into[vertex]][0]
    return Flaw(into[vertex], f"the edge `{_shown(edges[into[vertex]])}` is on a cycle")
