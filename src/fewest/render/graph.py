"""Every reachable position with its legal moves and its distance to the goal."""

import heapq
from typing import Any, NamedTuple

from fewest.model import limits
from fewest.model.budget import tick
from fewest.model.puzzle import AnyPuzzle


class TooLarge(Exception):
    """A puzzle cannot be played on a page. The message completes "it has ..."."""


class Edge(NamedTuple):
    move: Any
    target: int
    cost: int


class Graph(NamedTuple):
    """State 0 is the start. `depths` counts moves from it, and `distances` is None where the goal is out of reach."""

    states: list[Any]
    edges: list[list[Edge]]
    depths: list[int]
    distances: list[int | None]


def explore(puzzle: AnyPuzzle) -> Graph:
    """Raises TooLarge if there are too many positions or moves."""
    if puzzle.start_fault():
        return Graph([puzzle.initial], [[]], [0], [None])
    states, depths = [puzzle.initial], [0]
    nodes = {puzzle.initial: 0}
    edges: list[list[Edge]] = []
    edge_count = 0
    # The lists grow while they are read, which makes this a breadth-first search.
    for state, depth in zip(states, depths, strict=True):
        leaving = []
        for move, after in puzzle.accepted(state, puzzle.moves(state)):
            tick()
            if after not in nodes:
                nodes[after] = len(states)
                states.append(after)
                depths.append(depth + 1)
            leaving.append(Edge(move, nodes[after], puzzle.cost(state, move)))
            edge_count += 1
            if len(states) > limits.MAP_POSITIONS:
                raise TooLarge(f"more than {limits.MAP_POSITIONS:,} positions")
            if edge_count > limits.PAGE_ATTEMPTS:
                raise TooLarge(f"more than {limits.PAGE_ATTEMPTS:,} moves to try")
        edges.append(leaving)
    goals = [puzzle.is_goal(state) for state in states]
    return Graph(states, edges, depths, _distances(goals, edges))


def _distances(goals: list[bool], edges: list[list[Edge]]) -> list[int | None]:
    """Each node's least cost to a goal, by Dijkstra's algorithm backwards from all the goals at once."""
    arriving: list[list[tuple[int, int]]] = [[] for _ in edges]
    for source, leaving in enumerate(edges):
        for edge in leaving:
            arriving[edge.target].append((source, edge.cost))
    distances: list[int | None] = [None] * len(edges)
    waiting = [(0, node) for node, goal in enumerate(goals) if goal]
    while waiting:
        distance, node = heapq.heappop(waiting)
        if distances[node] is None:
            distances[node] = distance
            for source, cost in arriving[node]:
                heapq.heappush(waiting, (distance + cost, source))
    return distances
